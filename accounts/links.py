"""The pages that the links in emails open. Opening one changes nothing."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import UserTokenForm
from allauth.account.models import EmailConfirmationHMAC
from allauth.account.utils import perform_login
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.generic import FormView

from .addresses import owner_of, unconfirmed
from .signing_in import undo_sign_up


class PasswordForm(forms.Form):
    password = forms.CharField(strip=False, required=False)

    def __init__(self, request: HttpRequest, email: str) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.email = request, email

    def clean_password(self) -> None:
        adapter = get_adapter()
        self.user = adapter.authenticate(
            self.request, email=self.email, password=self.cleaned_data["password"]
        )
        if not self.user:
            raise adapter.validation_error("email_password_mismatch")


@never_cache
def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """The link proves the address. The account takes its own proof, since a stranger may have made it."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    email = confirmation.email_address.email if confirmation else ""
    if not email or owner_of(email):
        return render(request, "account/email_confirm.html", {"is_taken": bool(email)})
    if "start_anew" in request.POST:
        get_adapter().stash_verified_email(request, email)
        return redirect(reverse("account_signup", query={"email": email}))

    own = unconfirmed(email).filter(user=request.user.pk).first()
    form = None if own else PasswordForm(request, email)
    if own and request.method == "POST":
        get_adapter().confirm_email(request, own)
        return redirect("my_account")
    if form and form.is_valid() and (own := unconfirmed(email).filter(user=form.user).first()):
        get_adapter().confirm_email(request, own)
        return perform_login(request, own.user, redirect_url=reverse("my_account"))  # type: ignore[no-any-return]
    return render(request, "account/email_confirm.html", {"email": email, "form": form})


class ResetPassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, uidb36: str, key: str) -> Any:
        """allauth's own stores the key in a session, and signs another account out, when it is only read."""
        token = UserTokenForm(data={"uidb36": uidb36, "key": key})
        if not token.is_valid():
            return render(request, self.template_name, {"token_fail": True})
        self.key, self.reset_user = key, token.reset_user
        return FormView.dispatch(self, request)

    def form_valid(self, form: forms.Form) -> Any:
        undo_sign_up(self.request, self.reset_user)
        return super().form_valid(form)


reset_password = never_cache(ResetPassword.as_view())
