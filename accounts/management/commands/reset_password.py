from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from accounts.addresses import holders_of, owner_of
from accounts.allauth_forms import EmailField
from accounts.mail import link_to


class Command(BaseCommand):
    help = "Prints a link with which the owner of an account chooses a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=EmailField().to_python)

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        users = holders_of(email).filter(is_active=True).select_related("player")
        if not users:
            raise CommandError(f"No account has the email {email}.")
        where = "" if settings.BALOOT_URL else ", after the site's address"
        self.stdout.write(f"Give this link to the account's owner{where}. It works once, for three days.")
        for user in users:
            self.stdout.write(f"For {getattr(user, 'player', user)}, who joined {user.date_joined:%F}:")
            if user != owner_of(email):
                self.stdout.write("It has not confirmed this email, so first ask them for that name.")
            token = default_token_generator.make_token(user)
            self.stdout.write(link_to("account_reset_password_from_key", user_pk_to_url_str(user), token))
