from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from engine.rules import MAJLIS
from games.lobby.listing import PAGE_SIZE
from games.models import Table
from games.tables import matches
from tests.games.positions import EVERYONE
from tests.support.tables import started_table, waiting_table


def public(table, **changes):
    Table.objects.filter(pk=table.pk).update(public=True, **changes)
    return table


def listed(client, query=""):
    return [listing["table"] for listing in client.get(f"/lobby/?{query}").context["tables"]]


def test_only_public_tables_with_people_at_them_are_listed(client_for):
    open_table, playing = public(waiting_table()), public(started_table(EVERYONE))
    waiting_table()
    public(waiting_table(), active_at=timezone.now() - timedelta(minutes=2))
    public(started_table(), watchable=False, allows_newcomers=False)
    matches.concede(public(started_table()).match, 0)
    public(waiting_table()).seats.update(covered=True)
    assert listed(client_for()) == [open_table]
    assert listed(client_for(), "show=watch") == [playing]


def test_filters(client_for):
    fast, majlis = public(waiting_table(clock=15)), public(waiting_table(rules=MAJLIS))
    assert listed(client_for(), "preset=majlis") == listed(client_for(), "clock=0") == [majlis]
    assert listed(client_for(), "preset=classic&clock=15") == [fast]


@pytest.mark.parametrize("query", ["page=0", "page=x", f"page={10**30}", "clock=%00", "preset=<b>", "show=1"])
def test_a_filter_that_makes_no_sense_is_ignored(client_for, query):
    table = public(waiting_table())
    assert listed(client_for(), query) == [table]


def test_pages_take_the_same_number_of_queries_however_full(client_for):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            client_for().get("/lobby/")
        return len(captured)

    oldest = public(waiting_table())
    queries()  # which reads the site's notice into the cache
    few = queries()
    for _ in range(PAGE_SIZE):
        public(waiting_table((0, 1, 2)))
    assert queries() == few == 4
    assert listed(client_for(), "page=2") == [oldest]


def test_names_stay_text(client_for):
    public(waiting_table())
    Player.objects.update(name="<i>x</i>")
    assert "<bdi>&lt;i&gt;x&lt;/i&gt;</bdi>" in client_for().get("/lobby/").text


def test_a_table_is_made_public_from_the_lobby_or_by_its_host(client_for, open_tab):
    client_for().post("/play/", {"with": "anyone"})
    table = Table.objects.get()
    assert listed(client_for()) == [table]
    open_tab(table, 0).do("set-up", door="private")
    assert listed(client_for()) == []
