"""allauth's forms, with a display name at sign-up and an email field that forgives pasting."""

from contextlib import suppress
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailConfirmationHMAC
from allauth.account.utils import get_next_redirect_url, perform_login
from allauth.core import context
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from . import mail
from .addresses import MOST_SHARING, holders_of, owner_of, unconfirmed
from .guests import current_player, new_player
from .models import User
from .names import PASTED_MARKS, clean_name
from .signing_in import adopt

_CROWDED = _("Too many accounts give this email. If it is yours, prove it through “Forgot your password?”.")
_CROWDED_WITH_NO_MAIL = _("Too many accounts give this email. Use another, or ask whoever runs this site.")
_NEEDS_PASSWORD = _("Choose a password first. Google will not open this account once its email has changed.")


class EmailField(forms.EmailField):
    def __init__(self) -> None:
        wrong = _("That does not look like an email address.")
        super().__init__(max_length=254, error_messages={"invalid": wrong, "max_length": wrong})

    def to_python(self, value: str | None) -> str:
        return "".join((value or "").translate(PASTED_MARKS).split()).lower()


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    someone_else = forms.BooleanField(required=False)  # than this browser's guest
    name = forms.CharField(required=False, strip=False)  # left empty, the player keeps the given name
    email = EmailField()
    existing: User | None = None

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"]
        name = clean_name(typed) if typed.strip() else ""
        if name and (guest := current_player(context.request)):
            guest.check_free_to_take(name)
        return name

    def clean(self) -> Any:
        data = super().clean()
        if not self.errors:
            self.existing = _account_with(data["email"], data["password1"])
            if not self.existing and (reason := _why_crowded(data["email"])):
                self.add_error("email", reason)
        return data

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        if self.existing:  # they tapped twice, or forgot that they have an account
            return None, perform_login(request, self.existing, redirect_url=get_next_redirect_url(request))
        return super().try_save(request)  # type: ignore[no-any-return]

    def signup(self, request: HttpRequest, user: User) -> None:
        guest = None if self.cleaned_data["someone_else"] else current_player(request)
        player = (guest and adopt(guest, user)) or new_player(user)
        if name := self.cleaned_data["name"]:
            player.rename(name)


def _account_with(email: str, password: str) -> User | None:
    """It counts as a try at the password. Once there have been too many, it finds none."""
    with suppress(forms.ValidationError):
        if holders_of(email).exists():
            return get_adapter().authenticate(context.request, email=email, password=password)  # type: ignore[no-any-return]
    return None


def _why_crowded(email: str) -> str:
    if get_adapter().is_email_verified(context.request, email) or unconfirmed(email).count() < MOST_SHARING:
        return ""
    return str(_CROWDED if settings.SENDS_MAIL else _CROWDED_WITH_NO_MAIL)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = EmailField()


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    email = EmailField()

    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        """Only a confirmed address recovers an account. Any other may be a stranger's, typed by mistake."""
        email = self.cleaned_data["email"]
        owner = owner_of(email)
        self.users = [owner] if owner and owner.is_active else []
        if not owner and (address := unconfirmed(email).last()):
            link = mail.link_to("account_confirm_email", EmailConfirmationHMAC(address).key)
            get_adapter().send_or_apologise(mail.CONFIRM_FIRST, email, link)
        return super().save(request, **kwargs)


class AddEmailForm(allauth.AddEmailForm):  # type: ignore[misc]
    email = EmailField()

    def clean_email(self) -> Any:
        email = super().clean_email()
        if not self.user.has_usable_password():
            raise forms.ValidationError(_NEEDS_PASSWORD)
        if reason := _why_crowded(email):
            raise forms.ValidationError(reason)
        return email
