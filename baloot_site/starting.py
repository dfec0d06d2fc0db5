"""What must hold before the site serves anyone."""

import sqlite3

import psycopg
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from redis import RedisError

from .locks import Serving, migrating


def get_ready() -> None:
    """Raises `CommandError`, which names the setting at fault."""
    try:
        if not Serving.begin():
            raise CommandError(
                "another process already serves this database. Stop it, or give every process REDIS_URL."
            )
        _prepare_database()
    except (DatabaseError, psycopg.Error, sqlite3.Error, OSError, ImproperlyConfigured) as error:
        raise CommandError(f"cannot use the database (DATABASE_URL, BALOOT_DATA_DIR): {error}") from None
    try:
        cache.has_key("started")  # which, unlike the calls that pages make, does not forgive
    except (RedisError, ValueError) as error:
        raise CommandError(f"cannot use Redis (REDIS_URL): {error}") from None


def _prepare_database() -> None:
    from .backups import finish_restore  # these need the models
    from .secret_key import check_key, sign_database

    with migrating():
        check_key()
        call_command("migrate", interactive=False, verbosity=0)
        sign_database()
        finish_restore()
    connection.close()
