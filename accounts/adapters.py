"""Where allauth's behaviour is bent to this site's."""

from pathlib import PurePosixPath
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter, get_adapter
from allauth.account.models import EmailConfirmationHMAC
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from . import mail
from .addresses import owner_of, unconfirmed
from .guests import guest_set_aside
from .limits import client_address
from .models import User
from .slugs import new_slug
from .wording import ERRORS, NOTICES


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | ERRORS

    def populate_username(self, request: HttpRequest, user: User) -> None:
        user.username = new_slug()

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth's own key holds the request's Host, which a guesser could vary."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> Any:
        response = super().post_login(request, user, **options)
        if (guest := guest_set_aside(request)) and guest.has_history():
            response["Location"] = reverse("claim_guest", query={"next": response["Location"]})
        return response

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("my_account")

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Changing the email takes the password, where there is one."""
        return bool(self.request.user.has_usable_password())

    def clean_password(self, password: str, user: User | None = None) -> str:
        try:
            validate_password(password, user)
        except ValidationError as refusal:
            raise self.validation_error(refusal.error_list[0].code) from None
        return password

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        if notice := NOTICES.get(PurePosixPath(message_template).stem):
            messages.add_message(request, level, str(notice))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return mail.link_to("account_confirm_email", emailconfirmation.key)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return mail.link_to("account_reset_password_from_key", *key.split("-", 1))

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """A failure does not stop a sign-up: the link can be sent again later."""
        if not settings.SENDS_MAIL:
            return
        email = emailconfirmation.email_address.email
        letter, link = mail.CONFIRM, self.get_email_confirmation_url(request, emailconfirmation)
        if owner_of(email):  # only the letter says so
            letter, link = mail.TAKEN, mail.link_to("account_reset_password")
        if mail.send(letter, email, link):
            messages.info(request, _("We have sent you a link to confirm your email."))
        else:
            messages.error(
                request, _("We could not send the email. Ask for it later from your account page.")
            )

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        self.send_or_apologise(mail.RESET, email, context["password_reset_url"])

    def send_or_apologise(self, letter: mail.Letter, email: str, link: str) -> None:
        if not mail.send(letter, email, link):
            raise ImmediateHttpResponse(render(self.request, "accounts/mail_down.html", status=503))


class GoogleAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """Google is offered only where the settings give its keys. Elsewhere its addresses do not exist."""

    error_messages = DefaultSocialAccountAdapter.error_messages | ERRORS

    def validation_error(self, code: str, *args: object) -> ValidationError:
        return ValidationError(self.error_messages[code], code)  # our words have no place for the provider

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        sociallogin.state["process"] = "login"  # only an email ties Google to an account
        if sociallogin.is_existing:
            return
        for email in _proved_emails(sociallogin):
            address = unconfirmed(email).last()
            if address and not get_adapter().is_email_verified(request, email):
                # That account may be theirs or a stranger's. The page asks for its password, or starts anew.
                page = redirect("account_confirm_email", EmailConfirmationHMAC(address).key)
                raise ImmediateHttpResponse(page)

    def authenticate_by_email(self, sociallogin: Any) -> tuple[User, str] | None:
        return next(((user, each) for each in _proved_emails(sociallogin) if (user := owner_of(each))), None)

    def list_apps(self, *args: Any, **kwargs: Any) -> Any:
        return (
            super().list_apps(*args, **kwargs) if "APP" in settings.SOCIALACCOUNT_PROVIDERS["google"] else []
        )

    def get_app(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        if not self.list_apps(request, provider, client_id):
            raise Http404
        return super().get_app(request, provider, client_id)


def _proved_emails(sociallogin: Any) -> list[str]:
    return [address.email.lower() for address in sociallogin.email_addresses if address.verified]
