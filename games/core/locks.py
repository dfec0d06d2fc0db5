"""Locks by name, for work that has no row of its own. docs/architecture.md gives their order.

They are PostgreSQL's advisory locks. SQLite needs none, since it has one writer at a time.
"""

from collections.abc import Iterable
from hashlib import blake2b

from django.db import connection

#: Shared by those who count a finished match. A recount or a merge holds it alone.
RESULTS = "results"


def lock(*names: str, shared: bool = False) -> None:
    """Holds back whoever else asks for these names, on any process, until the present transaction ends.

    Those who share a name do not wait for each other.
    """
    assert connection.in_atomic_block
    _ask_for(names, f"pg_advisory_xact_lock{'_shared' * shared}(key) IS NULL")


def try_lock(*names: str) -> bool:
    """Returns whether it has them all. It stops at the first that is taken, so one of two rivals wins."""
    assert connection.in_atomic_block
    return not _ask_for(names, "NOT pg_try_advisory_xact_lock(key) LIMIT 1")


def taken(names: Iterable[str]) -> set[str]:
    """Those that someone else holds at this moment."""
    is_free = "CASE WHEN pg_try_advisory_lock_shared(key) THEN pg_advisory_unlock_shared(key) END"
    return _ask_for(names, f"{is_free} IS NOT TRUE")


def lock_figures(*player_ids: int) -> None:
    """Ratings and streaks depend on order, so each player's matches are counted one at a time."""
    lock(*(f"figures:{player_id}" for player_id in player_ids))


def _key(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)


def _ask_for(names: Iterable[str], where: str) -> set[str]:
    """Asks for each lock in `where`, and returns those for which it is true.

    It goes in one order, so that two who want the same ones cannot wait on each other.
    """
    if connection.vendor == "sqlite":
        return set()
    keys = {_key(name): name for name in names}
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT key FROM unnest(%s::bigint[]) key WHERE {where}", [sorted(keys)])
        return {keys[key] for (key,) in cursor.fetchall()}
