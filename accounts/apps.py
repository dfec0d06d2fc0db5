from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save, pre_delete


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from allauth.account import signals as allauth

        from . import signing_in, ways_in
        from .models import User

        # Django's signals rather than allauth's, so that the admin's sign-in behaves the same.
        user_logged_in.connect(signing_in.signed_in)
        user_logged_out.connect(signing_in.signed_out)
        post_save.connect(signing_in.user_saved, User)
        pre_delete.connect(ways_in.user_deleted, User)
        allauth.password_reset.connect(ways_in.recovered)
        allauth.email_changed.connect(ways_in.email_changed)
        allauth.email_added.connect(ways_in.email_added)
