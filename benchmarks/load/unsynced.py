"""The site as it would be if SQLite did not wait for the disk, to measure what the waiting costs."""

import sys

from baloot_site import cli, settings

if __name__ == "__main__":
    settings.DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=NORMAL"
    sys.exit(cli.main())
