from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from baloot_site.backups import back_up


class Command(BaseCommand):
    help = "Writes the database and the secret key to one zip file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {file}. Keep it private.")
