from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as BadData  # noqa: N812

from django.core.management import BaseCommand, CommandError, CommandParser

from baloot_site.backups import restore


class Command(BaseCommand):
    help = "Fills an empty database from a backup, and puts its secret key in the data folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            restore(file)
        except (BadZipFile, BadData):
            raise CommandError(f"{file} is not a backup, or is damaged.") from None
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write("Restored. Start the site with `baloot`.")
