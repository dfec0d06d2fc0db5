"""The emails that the site sends. Each is one link, in the language of the page that asked for it."""

import logging
from typing import NamedTuple

from django.conf import settings
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

log = logging.getLogger(__name__)


class Letter(NamedTuple):
    subject: Promise
    text: Promise
    button: Promise
    has_key: bool = True  # in its link, which then expires


CONFIRM = Letter(
    _("Confirm your email for Baloot"),
    _("Confirm that this address is yours, so that you can always get back into your account."),
    _("Confirm my email"),
)
CONFIRM_FIRST = Letter(
    _("Confirm your email for Baloot"),
    _(
        "Someone, we hope you, asked for a new password. This address has to be confirmed first:"
        " open the link in a browser where you are still signed in, then ask again."
    ),
    _("Confirm my email"),
)
TAKEN = Letter(
    _("You already have a Baloot account"),
    _(
        "Someone, perhaps you, gave this address for another account. Yours is unchanged."
        " If you have forgotten its password, you can choose a new one."
    ),
    _("Choose a new password"),
)
EMAIL_CHANGED = Letter(
    _("Your Baloot account has a new email"),
    _("This address no longer opens your account. If you did not change it, tell whoever runs the site."),
    _("Open my account"),
    has_key=False,
)
RESET = Letter(
    _("Choose a new password for Baloot"),
    _("Someone, we hope you, asked for a new password for your account."),
    _("Choose a new password"),
)


def link_to(view: str, *args: str) -> str:
    """Nothing of a request goes into a letter, or its sender could choose where the link leads."""
    return f"{settings.BALOOT_URL}{reverse(view, args=args)}"


def send(letter: Letter, address: str, link: str) -> bool:
    """Whether the mail server took it."""
    context = {"letter": letter, "link": link}
    text, html = (render_to_string(f"accounts/letter.{kind}", context).strip() for kind in ("txt", "html"))
    try:
        send_mail(str(letter.subject), text, None, [address], html_message=html)
    except (OSError, ValueError) as error:  # smtplib's errors, and an address that SMTP cannot carry
        log.warning("An email was not sent (EMAIL_URL): %r", error)
        return False
    return True


def mail_context(request: HttpRequest) -> dict[str, bool]:
    return {"sends_mail": settings.SENDS_MAIL}
