from django.core.management.base import BaseCommand

from games.stats.recounting import rebuild


class Command(BaseCommand):
    help = "Rebuild every profile, rating and standing from the stored log. Stop the site first."

    def handle(self, *args: object, **options: object) -> None:
        self.stdout.write(f"Matches counted: {rebuild()}")
