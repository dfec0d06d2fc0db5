from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from games.core.announce import announce, table_group
from games.core.news import Changed
from games.core.uptime import note_up, up_since
from games.models import Match, Table, Uptime
from games.people.jobs import forget_guests
from games.play.jobs import close_deserted_tables
from games.stats.jobs import count_matches
from tests.games.positions import table_of_four
from tests.support.accounts import register
from tests.support.local_socket import Closed
from tests.support.tables import new_player, started_table, waiting_table

pytestmark = pytest.mark.django_db


def ago(**span):
    return timezone.now() - timedelta(**span)


def left_after(up=None, **span):
    Table.objects.update(active_at=ago(**span))
    Uptime.objects.update_or_create(pk=1, defaults={"since": up or ago(days=100)})
    close_deserted_tables.run()
    count_matches.run()
    return set(Table.objects.all())


def test_each_kind_of_table_waits_its_own_time():
    quick, friends, waiting, solo = table_of_four(), table_of_four(), waiting_table(), started_table()
    Table.objects.filter(pk=quick.pk).update(mode="quick")
    assert left_after(minutes=29) == {quick, friends, waiting, solo}
    assert left_after(minutes=31) == {friends, waiting, solo}
    assert left_after(hours=7) == {waiting, solo}
    assert left_after(days=8) == {solo}
    assert left_after(days=31) == set()


def test_an_abandoned_match_is_settled_and_kept():
    table_of_four("0 sun")
    left_after(hours=7)
    match = Match.objects.get()
    assert (bool(match.finished_at), match.winner, match.counted, match.moves.count()) == (
        True,
        None,
        True,
        1,
    )


def test_downtime_is_not_absence():
    table = table_of_four()
    assert left_after(hours=20, up=ago(minutes=5)) == {table}


def test_a_gap_shows_as_downtime():
    Uptime.objects.create(pk=1, since=ago(days=1), seen_at=ago(seconds=20))
    note_up()
    assert up_since() < ago(hours=23)
    Uptime.objects.update(seen_at=ago(minutes=5))
    assert up_since() > ago(minutes=1)
    note_up()
    assert up_since() > ago(minutes=1)


def test_unused_guests_expire_and_guests_with_a_past_last_as_long_as_their_cookie():
    new_player("Unused")
    member, played = register(), started_table().host
    left_after(days=31)

    def kept_after(days):
        Player.objects.update(seen_at=ago(days=days))
        forget_guests.run()
        return set(Player.objects.all())

    assert len(kept_after(29)) == 3
    assert kept_after(31) == {member, played}
    assert kept_after(401) == {member}


def test_a_spectator_of_an_expired_table_is_sent_to_reload(open_tab, run):
    table = table_of_four()
    spectator = open_tab(table, None)
    left_after(hours=7)
    run(announce(table_group(table.pk), Changed(99)))
    with pytest.raises(Closed, match="4404"):
        spectator.until(lambda: False)
