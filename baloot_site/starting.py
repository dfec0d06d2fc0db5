"""What must hold before the site serves anyone."""

import psycopg
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from redis import RedisError

from .migrating import migrate


class CannotStart(Exception):
    """Says why, and names the setting."""


def get_ready() -> None:
    try:
        _check_database()
        migrate()
    except (DatabaseError, ImproperlyConfigured) as error:
        raise CannotStart(f"cannot use the database (DATABASE_URL, BALOOT_DATA_DIR): {error}") from None
    try:
        cache.has_key("started")  # which, unlike the calls that pages make, does not forgive
    except (RedisError, ValueError) as error:
        raise CannotStart(f"cannot use Redis (REDIS_URL): {error}") from None


def _check_database() -> None:
    """Outside the pool, which would keep trying and then report only that it had."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            psycopg.connect(**connection.get_connection_params()).close()
