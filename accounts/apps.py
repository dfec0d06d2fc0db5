from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from . import signing_in
        from .models import User

        # Django's signals rather than allauth's, so that the admin's sign-in behaves the same.
        user_logged_in.connect(signing_in.signed_in)
        user_logged_out.connect(signing_in.signed_out)
        post_save.connect(signing_in.user_saved, User)
