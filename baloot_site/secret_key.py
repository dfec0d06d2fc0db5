"""Whether the key in the data folder is the one that goes with the database."""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError
from django.db import connection

from .environment import KEY_FILE, text

SERVED = "served"  # a file in the data folder, once its key has served a database


def has_served() -> bool:
    return (settings.DATA_DIR / SERVED).exists()


def check_key() -> None:
    """The key signs every session, so with another one every guest would be lost."""
    if Session._meta.db_table not in connection.introspection.table_names():
        if has_served() and not text("DATABASE_URL"):
            raise CommandError(
                "the database is empty, but this data folder has served one. Set DATABASE_URL, or restore a"
                " backup. To begin again with nothing, run `baloot manage migrate` first."
            )
        return
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True)[:20]
    if latest and not any(map(_is_ours, latest)):
        raise CommandError(
            f"this database goes with another secret key. Copy the file {KEY_FILE} from the old data folder,"
            f" or from a backup, to {settings.DATA_DIR / KEY_FILE}."
            " If it is lost, `baloot manage accept_new_key` goes on without it."
        )


def sign_database() -> None:
    """Leaves an empty session for `check_key` to find, on a site that nobody has visited yet."""
    if not Session.objects.exists():
        SessionStore().create()
    (settings.DATA_DIR / SERVED).touch()


def _is_ours(data: str) -> bool:
    try:
        signing.loads(data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
