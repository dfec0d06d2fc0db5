import sqlite3
from contextlib import closing
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Exists, Model, OuterRef, Q
from django.utils import timezone

from accounts.models import Player, User
from accounts.signing_in import join_accounts
from games.core.jobs import task
from games.core.player_data import player_data
from games.models import Seat

AT_ONCE = 200  # so that a backlog never holds the database for long
UNUSED_GUEST = timedelta(days=30)
LOST_GUEST = timedelta(days=400)  # their cookie has expired, so they cannot come back


@task("forget-guests", every=timedelta(minutes=1))
def forget_guests() -> None:
    def has_no(model: type[Model]) -> Q:
        first = next(field.name for field in model._meta.fields if field.related_model is Player)
        return ~Q(Exists(model._default_manager.filter(**{first: OuterRef("pk")})))

    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    is_unused = Q(*(has_no(model) for each in player_data for model in each.keeps_guests))
    guests = Player.objects.filter(has_no(Seat), user=None, seen_at__lt=now - UNUSED_GUEST)
    gone = guests.filter(Q(seen_at__lt=now - LOST_GUEST) | is_unused)
    Player.objects.filter(pk__in=list(gone.values_list("pk", flat=True)[:AT_ONCE])).delete()


@task("empty-write-ahead-log")
def empty_write_ahead_log() -> None:
    """SQLite's log still holds what was deleted. Writers wait for this, so it soon gives up, to try later."""
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0.2)) as database:
        if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise TimeoutError


@task("join-twins")
def join_twins(*user_ids: int) -> None:
    if users := User.objects.filter(pk__in=user_ids):
        join_accounts(users)
