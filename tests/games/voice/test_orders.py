"""Who may hear whom."""

import time
from datetime import timedelta
from types import SimpleNamespace

from django.utils import timezone

from accounts.models import Ignore, Player
from games.models import Match
from games.tables import matches
from games.tables.locking import locked_table
from games.voice import roster, topics
from tests.games.positions import EVERYONE
from tests.support.tables import player_at

from .phone import seats


def test_a_moderators_mute_silences_a_microphone_that_stays_on_until_it_runs_out(phone, table, monkeypatch):
    monkeypatch.setattr(roster, "HEARTBEAT_SECONDS", 0.05)
    host, loud = phone(0).join(), phone(1).join()
    assert host.seats("play") == [1]
    with locked_table(table.pk):
        Player.objects.filter(pk=player_at(table, 1).pk).update(
            muted_until=timezone.now() + timedelta(hours=1)
        )
    host.until(lambda orders: seats(orders, "play") == [])
    loud.join()
    assert (loud.orders["silenced"], loud.seats("play"), host.seats("play")) == (True, [0], [])

    monkeypatch.setattr(topics, "time", SimpleNamespace(time=lambda: time.time() + 3601))
    host.until(lambda orders: seats(orders, "play") == [1])


def test_an_ignored_player_is_not_played_and_is_sent_nothing_that_tells(phone, table):
    host, ignored, third = (phone(seat).join() for seat in (0, 1, 2))
    before = ignored.all("orders")
    with locked_table(table.pk):
        Ignore.objects.create(player=player_at(table, 0), other=player_at(table, 1), blocks=True)
    host.until(lambda orders: seats(orders, "ignored") == [1])
    assert (host.seats("play"), third.seats("play")) == ([2], [0, 1])
    assert ignored.all("orders") == before


def test_a_rated_match_is_silent_unless_all_four_listen_and_until_it_ends(phone, table):
    Match.objects.filter(table=table).update(rated=True)
    host, *others = (phone(seat).join(ready=seat != 3) for seat in EVERYONE)
    assert (host.orders["closed"], host.seats("id"), host.seats("play")) == (True, [1, 2, 3], [])
    others[2].tell(do="report", mic=False, ready=True)
    assert (host.orders["closed"], host.seats("play")) == (False, [1, 2])
    others[2].tab.close()
    assert host.seats("play") == others[1].seats("play") == []

    with locked_table(table.pk):
        matches.concede(table.match, team=1)
    host.until(lambda orders: seats(orders, "play") == [1, 2])
