"""An account's password, Google identities and signed-in devices, and ending those that are not wanted."""

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from . import mail
from .models import User
from .signing_in import recheck_sessions


def ways_in(request: HttpRequest, user: User) -> dict[str, object]:
    hashes = [each.get_decoded().get(auth.HASH_SESSION_KEY) for each in _other_sessions(request, user)]
    return {
        "has_password": user.has_usable_password(),
        "google": list(SocialAccount.objects.filter(user=user).order_by("pk")),
        "other_devices": hashes.count(user.get_session_auth_hash()),
    }


def end_other_sessions(request: HttpRequest, user: User, **signal: object) -> None:
    _other_sessions(request, user).delete()
    recheck_sessions(user)


def recovered(request: HttpRequest, user: User, **signal: object) -> None:
    """After a reset or a new email, nothing that someone else may have set up still opens the account."""
    if SocialAccount.objects.filter(user=user).delete()[0]:
        messages.info(request, _("Google is no longer linked to your account."))
    EmailAddress.objects.filter(user=user, verified=False, user__emailaddress__verified=True).delete()
    end_other_sessions(request, user)


def email_changed(
    request: HttpRequest, user: User, from_email_address: EmailAddress | None, **signal: object
) -> None:
    if from_email_address:  # allauth also sends this for the first confirmation
        recovered(request, user)
        if from_email_address.verified and settings.SENDS_MAIL:
            mail.send(mail.EMAIL_CHANGED, from_email_address.email, mail.link_to("my_account"))


def email_added(email_address: EmailAddress, **signal: object) -> None:
    """An unconfirmed address is replaced at once, and allauth would leave the account with none."""
    email_address.set_as_primary(conditional=True)


def user_deleted(instance: User, **signal: object) -> None:
    _sessions(instance).delete()


def _sessions(user: User) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=user.devices.values("session"))


def _other_sessions(request: HttpRequest, user: User) -> QuerySet[Session]:
    return _sessions(user).exclude(pk=request.session.session_key)
