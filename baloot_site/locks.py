"""Locks among the processes on one database. Each ends with its process, however that ends."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from django.conf import settings
from django.db import connection
from filelock import FileLock, ReadWriteLock, Timeout

log = logging.getLogger(__name__)

_MIGRATING, _SERVING = 152, 153  # any numbers that nothing else in the database locks
HANDOVER = 8  # seconds for which a starting process waits for one that is stopping


@contextmanager
def migrating() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}-migrating", mode=0o600):
            yield
    else:
        with _connect() as session:
            session.execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
            yield


class Serving:
    """Processes with Redis share this lock. One without must be alone: it hears of no other's players."""

    _held: Any = None

    @classmethod
    def begin(cls) -> bool:
        shared = bool(settings.REDIS_URL)
        try:
            if connection.vendor == "sqlite":
                lock = ReadWriteLock(f"{connection.settings_dict['NAME']}-serving", timeout=HANDOVER)
                (lock.acquire_read if shared else lock.acquire_write)(HANDOVER)
                cls._held = lock
            else:
                cls._held = _connect()
                cls._held.execute(f"SELECT set_config('lock_timeout', '{HANDOVER}s', false)")
                cls._held.execute(f"SELECT pg_advisory_lock{'_shared' * shared}({_SERVING})")
        except Timeout:
            return False
        except psycopg.errors.LockNotAvailable:
            cls._held.close()
            return False
        return True

    @classmethod
    async def keep(cls) -> None:
        """A restart of PostgreSQL drops the lock."""
        while connection.vendor == "postgresql":
            await asyncio.sleep(2)
            await asyncio.to_thread(cls._renew)

    @classmethod
    def _renew(cls) -> None:
        try:
            if not cls._held.closed:
                cls._held.execute("SELECT 1")
            elif not cls.begin():
                log.error("Another process serves this database. Stop it, or give both REDIS_URL.")
        except psycopg.OperationalError:
            pass  # the next round tries again


def _connect() -> psycopg.Connection[Any]:
    """Outside the pool, which would keep trying and then report only that it had."""
    session = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    # So that the server soon notices a machine that has lost power, and frees its locks.
    session.execute(
        "SET tcp_keepalives_idle = 3; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3"
    )
    return session
