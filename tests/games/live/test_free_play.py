"""Free play at a live table."""

import time

import pytest
import time_machine
from django.db.models import F

from engine.rules import DECK, house_rules
from games.core import pace
from games.core.finished import load_finished
from games.core.loading import load_table
from games.lobby.modes import Quick
from games.models import MadeBy, Table
from games.review.findings import choices_in
from games.stats.counting import count_finished
from games.tables import matches, seating
from games.tables.opening import open_table
from tests.engine.test_free_play import DEAL, FIRST, HOKM, SWEEP
from tests.games.evenings import FastRoom
from tests.games.positions import stored_moves, table_of_four
from tests.support.accounts import register
from tests.support.page import cards_in, text_of
from tests.support.tables import deal_next, new_player, play, play_until, player_at, started_table

FREE = house_rules("classic", free_play=True)
REVOKE = f"{HOKM}, 0 AS, 1 TC, 2 JS, 3 7S"


def free_table(moves, **options):
    return table_of_four(moves, DEAL, rules=FREE, **options)


def test_no_card_is_dimmed_and_a_foul_is_played_like_any_other(open_tab, no_timers):
    tab = open_tab(table := free_table(f"{HOKM}, 0 AS"), 1)
    assert (len(tab.moves), tab.moves[0]) == (9, "declare")
    assert tab.play("declare") == ""
    assert "Fifty" in open_tab(table, 0).panels["seat_right"]
    assert tab.play("TC") == ""


def test_a_card_chosen_ahead_never_fouls(open_tab, no_timers):
    tab = open_tab(free_table(f"{HOKM}, 0 AS"), 1)
    assert "not played for you" in tab.send({"move": "TC", "seen": tab.seen, "ahead": "1"})
    assert tab.send({"move": "8S", "seen": tab.seen, "ahead": "1"}) == ""


def test_the_clock_declares_and_plays_a_clean_card(open_tab):
    table = free_table(f"{HOKM}, 0 AS")
    tab = open_tab(table, 1)
    Table.objects.update(clock=5, version=F("version") + 1)
    with time_machine.travel(time.time() + 6):
        open_tab(table, 0)
        tab.until(lambda: tab.position[2] == 7)
    assert stored_moves(table).split(", ")[5:7] in (["1 declare", "1 8S"], ["1 declare", "1 KS"])


def test_picking_holds_the_table_and_all_four_see_the_verdict(open_tab, no_timers):
    table = free_table(REVOKE)
    tabs = [open_tab(table, seat, "ar" if seat == 3 else "en") for seat in range(4)]
    assert tabs[2].do("pick") == ""
    assert "is looking for a foul" in tabs[0].catch_up().panels["banner"]
    assert tabs[0].play("TS") == tabs[1].play("qayd:JS") == tabs[1].do("pick") != ""
    assert tabs[2].play("qayd:TC") == ""
    for tab in tabs:
        sheet = tab.catch_up().panels["sheet"]
        assert cards_in(sheet) >= {"AS", "TC", "KS", "8S"}
        assert ("قاطع" if tab is tabs[3] else "A revoke") in sheet
        assert "25" in text_of(sheet)


def test_nobody_can_hold_a_hand_up_for_longer_than_their_share(db):
    table = free_table(f"{HOKM}, {FIRST}", clock=5)
    with time_machine.travel(began := time.time(), tick=False) as clock:
        room = FastRoom(table.pk, clock, lambda room: None)
        room.open_for([player_at(table, seat).pk for seat in range(4)])
        seen = room.state.seen
        while room.state.seen == seen:
            room.tap(table.host_id, "pick")
            room.wait(2)
            room.tap(table.host_id, "stop-picking")
        assert 5 < time.time() - began <= pace.PICKING + pace.AFTER_PICKING + 2


@pytest.mark.parametrize("first", [REVOKE, f"{HOKM}, {FIRST}"], ids=["a foul", "none"])
def test_the_table_closes_the_hand_after_the_same_moment(db, settings, first):
    settings.BALOOT_PACE = 1
    table = free_table(first)
    with time_machine.travel(time.time(), tick=False) as clock:
        while not (hand := load_table(table.pk).hand).is_closing:
            play(table, f"{hand.turn} {hand.clean(hand.turn)[0]}")
        room = FastRoom(table.pk, clock, lambda room: None)
        room.open_for([player_at(table, seat).pk for seat in range(4)])
        room.wait(pace.CLOSING - 0.1)
        assert room.state.hand.is_closing
        room.wait(0.2)
        assert table.match.moves.last().made_by == MadeBy.CLOSE
        room.wait(pace.BETWEEN_HANDS - pace.CLOSING)
        assert room.state.progress.hand_number == 2


def test_a_dealer_cannot_close_it_and_a_sawa_lays_every_card_open(open_tab, no_timers):
    table = free_table(f"{SWEEP}, 0 TS, 1 KS, 2 QS, 3 9S")
    claimer, dealer = open_tab(table, 0), open_tab(table, 3)
    assert claimer.play("sawa") == ""
    assert dealer.play("close") == "The table closes the hand by itself."
    assert (len(cards_in(dealer.panels["centre"])), claimer.catch_up().panels["qayd_button"]) == (16, "")
    assert dealer.play("qayd:sawa") == ""
    assert "could have lost a trick" in dealer.panels["sheet"]


def test_an_expert_calls_a_foul_as_soon_as_it_is_proved(open_tab):
    table = started_table((0, 1), FREE, deck=DEAL, moves=f"{REVOKE}, 0 TS")
    tab = open_tab(table, 1)
    tab.play("KS")
    tab.until(lambda: tab.position[1] == 2)
    assert table.match.moves.filter(hand__number=1).last().token == "qayd:TC"


def test_it_is_never_rated(db):
    players = {seat: register(new_player(), f"{seat}@example.com").pk for seat in range(4)}
    matches.begin_match(table := open_table(Quick, players, rules=FREE))
    assert not table.match.rated


def test_it_is_shown_before_anyone_sits(client_for):
    table = free_table("")
    seating.leave(table.pk, player_at(table, 1).pk)
    Table.objects.update(public=True)
    for address in ("/lobby/", table.get_absolute_url()):
        assert "Free play" in client_for().get(address).text


def test_the_replay_the_review_and_the_stats_cope_with_a_qayd(client_for):
    table = free_table(f"{HOKM}, 0 declare, 0 AS, 1 TC, 2 JS, 3 7S, 2 qayd:TC")
    matches.concede(table.match, 1)
    frames = client_for().get(f"/m/{table.match.slug}/frames/?hand=1", follow=True)
    assert "A foul" in frames.text
    assert "A revoke" in frames.text
    assert [choice.made for choice in choices_in(load_finished(table.match))][4:] == ["AS", "JS", "7S"]
    count_finished()
    assert client_for().get(f"/p/{player_at(table, 2).slug}/").context["qayds"].made == 1
    assert client_for().get(f"/p/{player_at(table, 1).slug}/").context["caught"] == 1


def test_the_hand_just_played_is_shown_only_once_it_has_ended(client_for):
    table = table_of_four("0 sun")
    address, client = f"{table.get_absolute_url()}last-hand/", client_for(table.host)
    assert client.get(address).status_code == 404
    play_until(table, lambda state: state.hand.result)
    shown = client.get(address).text
    assert cards_in(shown) == set(DECK)
    deal_next(table)
    assert client.get(address).text == shown
    Table.objects.update(watchable=False)
    assert client_for().get(address).status_code == 404


def test_a_first_short_match_offers_the_full_rules_and_they_are_remembered(client_for):
    client = client_for()
    first = client.post("/play/", {"with": "bots"}, follow=True)
    assert 'id="full-rules"' in first.text
    client.post(f"{first.redirect_chain[0][0]}full-rules/")
    assert Table.objects.get().match.rules["preset"] == client.get("/").context["rules"].preset == "majlis"
    assert (
        'id="full-rules"'
        not in client.post("/play/", {"with": "bots", "preset": "classic"}, follow=True).text
    )
