"""allauth's forms, with a display name at sign-up and an email field that forgives pasting."""

from typing import Any

from allauth.account import forms as allauth
from allauth.core import context
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .addresses import pending_changes_to
from .guests import current_player, new_player
from .models import User
from .names import PASTED_MARKS, clean_name


class EmailField(forms.EmailField):
    def __init__(self) -> None:
        wrong = _("That does not look like an email address.")
        super().__init__(max_length=254, error_messages={"invalid": wrong, "max_length": wrong})

    def to_python(self, value: str | None) -> str:
        return "".join((value or "").translate(PASTED_MARKS).split()).lower()


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    name = forms.CharField(required=False, strip=False)  # left empty, the player keeps the given name
    email = EmailField()

    def clean_name(self) -> str:
        typed = self.cleaned_data["name"]
        name = clean_name(typed) if typed.strip() else ""
        if name and (guest := current_player(context.request)):
            guest.check_free_to_take(name)
        return name

    def clean_email(self) -> Any:
        pending_changes_to(self.cleaned_data["email"]).delete()  # or a claim would keep its owner out
        return super().clean_email()

    def signup(self, request: HttpRequest, user: User) -> None:
        """The sign-in that follows gives the guest to the account."""
        if name := self.cleaned_data["name"]:
            (current_player(request) or new_player(user)).rename(name)


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = EmailField()


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    email = EmailField()
    users: list[User]

    def clean_email(self) -> Any:
        email = super().clean_email()
        self.users = [user for user in self.users if not pending_changes_to(email).filter(user=user).exists()]
        return email


class AddEmailForm(allauth.AddEmailForm):  # type: ignore[misc]
    email = EmailField()
