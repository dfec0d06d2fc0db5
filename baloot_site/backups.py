"""A backup is one zip file: the database as of one moment, and the key that signs everyone's session."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from psycopg import pq
from psycopg.conninfo import make_conninfo

from games.tables.shuffling import discard_secrets

from .environment import KEY_FILE
from .files import put_in_place, sync
from .secret_key import check_key, has_served

DUMPS = {"sqlite": "baloot.sqlite3", "postgresql": "baloot.pgdump"}
RESTORED = "restored"  # a file in the data folder, from a restore until the next start


def back_up(target: Path) -> None:
    """The site may be running. An older file is replaced only by a whole new one."""
    if target.is_file() and target.stat().st_size and not zipfile.is_zipfile(target):
        raise CommandError(f"{target} is not a backup, so it will not be replaced.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        dump, draft = Path(folder, DUMPS[connection.vendor]), Path(folder, "backup.zip")
        if not connection.introspection.table_names():
            raise CommandError("The database is empty. Check DATABASE_URL and BALOOT_DATA_DIR.")
        check_key()
        if connection.vendor == "sqlite":
            _copy_sqlite(connection.settings_dict["NAME"], dump)
        else:
            _postgres("pg_dump", "--format=custom", "--file", str(dump))
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(dump, dump.name)
            archive.writestr(KEY_FILE, settings.SECRET_KEY)
        put_in_place(draft, target)


def restore(source: Path) -> None:
    """Only into an empty database, so that no slip can cost what is there."""
    if connection.introspection.table_names():
        raise CommandError("The database is not empty. Restore into a new one, before the site first starts.")
    with zipfile.ZipFile(source) as archive, tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        if not {DUMPS[connection.vendor], KEY_FILE} <= set(archive.namelist()):
            raise CommandError(f"{source} is not a backup of a site on {connection.display_name}.")
        dump, key = (Path(archive.extract(name, folder)) for name in (DUMPS[connection.vendor], KEY_FILE))
        if has_served() and key.read_text().strip() != settings.SECRET_KEY:
            raise CommandError("This data folder holds another site's key. Use a new BALOOT_DATA_DIR.")
        # First, so that a restore that is cut short cannot leave the data without them.
        (settings.DATA_DIR / RESTORED).touch()
        put_in_place(key, settings.DATA_DIR / KEY_FILE)
        if connection.vendor == "sqlite":
            _copy_sqlite(dump, connection.settings_dict["NAME"])
        else:
            _postgres("pg_restore", "--single-transaction", "--no-owner", "--no-privileges", str(dump))


def finish_restore() -> None:
    """After the migrations, since a backup may come from an earlier release."""
    if (mark := settings.DATA_DIR / RESTORED).exists():
        discard_secrets()
        mark.unlink()
        sync(settings.DATA_DIR)


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


def _postgres(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise CommandError(f"{program} is needed: install PostgreSQL's client programs.")
    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    site = {name: value for name, value in connection.get_connection_params().items() if name in known}
    # Any user of the machine can read a command line.
    password = {"PGPASSWORD": site.pop("password")} if "password" in site else {}
    command = [program, "--no-password", "--dbname", make_conninfo(**site), *arguments]
    done = subprocess.run(command, env=os.environ | password, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CommandError(done.stderr.strip())
