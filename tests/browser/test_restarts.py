"""A server that is killed and started again under open pages."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from engine.rules import MAJLIS
from games.models import MadeBy, Table
from tests.support.tables import play

from .pages import ENABLED, move, until, wait_until_live
from .positions import HOKM, dealt, log_of


def test_with_seconds_left_the_player_gets_fresh_time_and_the_clock_fires_once(site):
    table = dealt(HOKM, clock=60)
    pages = site.seated(table, 0), site.seated(table, 1)
    site.kill_server()
    # A turn of 8 s, of which 3 are spent. The long one kept a slow start from using it up.
    Table.objects.filter(pk=table.pk).update(clock=8)
    table.match.moves.update(made_at=timezone.now() - timedelta(seconds=3))
    restarted_at = timezone.now()
    site.server.start()
    for page in pages:
        wait_until_live(page)

    expect(pages[0].locator("#hand .card")).to_have_count(7)
    (timed_out,) = table.match.moves.filter(seq__gte=4, seat=0)
    assert timed_out.made_by == MadeBy.CLOCK
    assert timed_out.made_at - restarted_at >= timedelta(seconds=8)


def test_on_a_bots_turn_the_bots_play_on_by_themselves(site):
    table = dealt(HOKM, people=(0,))
    page = site.seated(table)
    site.kill_server()
    play(table, "0 AS")  # stored just before the end, and never shown
    site.server.start()
    expect(page.locator(".trick .card")).to_have_count(4)
    expect(page.locator(ENABLED).first).to_be_enabled()
    assert [entry[0] for entry in log_of(table)[4:]] == list("0123")


def test_during_doubling_the_same_question_stands(site):
    table = dealt(f"{HOKM}, 0 hokm:H", people=(0, 1), rules=MAJLIS, clock=60)
    buyer, doubler = site.seated(table, 0), site.seated(table, 1)
    move(doubler, "double").tap()
    expect(move(buyer, "triple")).to_be_enabled()
    site.kill_server()
    expect(move(buyer, "triple")).to_be_disabled()
    site.server.start()
    move(buyer, "triple").tap()
    move(doubler, "four").tap()
    until(lambda: len(log_of(table)) == 8)
    assert log_of(table)[5:] == ["1 double", "0 triple", "1 four"]
