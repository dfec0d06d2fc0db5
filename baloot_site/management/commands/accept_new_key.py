from typing import Any

from django.contrib.sessions.models import Session
from django.core.management import BaseCommand, CommandError, call_command

from baloot_site.secret_key import check_key


class Command(BaseCommand):
    help = "Goes on without a lost secret key. Guests lose their seats and history; accounts sign in again."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            check_key()
        except CommandError:
            call_command("migrate", interactive=False, verbosity=0)
            Session.objects.all().delete()
            self.stdout.write("Every session has ended. Start the site with `baloot`.")
        else:
            self.stdout.write("The key is the right one. Nothing has changed.")
