"""The way of a move: stored, then shown."""

import re
from unittest.mock import Mock

import pytest
from django.db import InterfaceError, OperationalError

from engine.rules import DECK, PRESETS
from games.core.database import in_database
from games.core.loading import load_table
from games.live.consumer import TableConsumer
from games.live.room import rooms
from games.models import Hand, MadeBy, Move
from games.tables import matches, moves
from games.tables.moves import Overtaken, submit_move
from tests.games.positions import (
    EVERYONE,
    UNBEATABLE,
    everything_stored,
    stored_moves,
    table_of_four,
    to_the_last_trick,
)
from tests.support.page import cards_in
from tests.support.tab import play_a_hand
from tests.support.tables import is_over, play, play_until, started_table


def test_a_move_is_stored_before_anyone_is_shown_it(open_tab, no_timers, monkeypatch):
    table = table_of_four()
    tabs = [open_tab(table, seat) for seat in EVERYONE]
    stored_when_shown, show = [], TableConsumer.show

    async def check_then_show(*args):
        stored_when_shown.append(await in_database(stored_moves, table))
        await show(*args)

    monkeypatch.setattr(TableConsumer, "show", check_then_show)
    assert tabs[0].play("sun") == ""
    assert stored_when_shown == ["0 sun"] * 4
    move = Move.objects.get()
    assert (move.player_id, move.made_by) == (table.host_id, MadeBy.PERSON)


@pytest.mark.parametrize("error", [OperationalError("disk is full"), InterfaceError("connection is closed")])
def test_a_failed_store_is_reported_and_loses_nothing(open_tab, no_timers, monkeypatch, caplog, error):
    table = table_of_four("0 sun")
    host, opponent = open_tab(table, 0), open_tab(table, 1)
    before = everything_stored()
    with monkeypatch.context() as broken:
        broken.setattr(moves, "_insert", Mock(side_effect=error))
        assert host.play("AS") == "The server could not save that. Please try again."
    assert everything_stored() == before
    assert "AS" not in cards_in("".join(opponent.catch_up().messages))
    assert str(error) in caplog.text
    assert not set(re.findall(r"\w+", caplog.text)) & set(DECK)
    assert host.play("AS") == ""
    assert stored_moves(table) == "0 sun, 0 AS"


def test_a_hands_last_move_is_stored_with_its_result_or_not_at_all(db, monkeypatch):
    table = table_of_four("0 pass, 1 pass, 2 pass, 3 pass, 0 pass, 1 pass, 2 pass")
    before = everything_stored()
    monkeypatch.setattr(moves, "_store_result", Mock(side_effect=OperationalError))  # after the move is in
    with pytest.raises(OperationalError):
        play(table, "3 pass")
    assert everything_stored() == before


def test_no_move_is_stored_after_another_process_has_ended_the_match(transactional_db):
    table = table_of_four()
    state = load_table(table.pk)
    matches.concede(table.match, 0)
    with pytest.raises(Overtaken):
        submit_move(state, 0, "sun", state.seen, MadeBy.PERSON)


def test_of_two_processes_with_the_same_state_one_wins(transactional_db):
    table = table_of_four()
    state = load_table(table.pk)
    submit_move(state, 0, "pass", state.seen, MadeBy.CLOCK)
    with pytest.raises(Overtaken):
        submit_move(state, 0, "sun", state.seen, MadeBy.PERSON)
    assert stored_moves(table) == "0 pass"


def test_the_loser_of_that_race_is_shown_the_true_table(open_tab, no_timers):
    table = table_of_four()
    host = open_tab(table, 0)
    play(table, "0 pass")  # as another process would, whose news is then lost
    assert "already moved on" in host.play("sun")
    assert host.seen == f"{table.match_id}-1"


def test_sawa_lays_the_cards_down_and_is_stored_as_ordinary_moves(open_tab, no_timers):
    table = table_of_four("0 sun", UNBEATABLE)
    host, opponent = open_tab(table, 0), open_tab(table, 1)
    held = cards_in(host.panels["hand"])
    assert ['data-action="sawa"' in tab.panels["calls"] for tab in (host, opponent)] == [True, False]
    assert "Sawa is only for" in opponent.play("sawa")
    assert host.play("sawa") == ""
    assert cards_in(opponent.catch_up().panels["centre"]) == held
    assert Move.objects.filter(made_by=MadeBy.SAWA, token__in=DECK).count() == 32
    assert load_table(table.pk).hand.result.takings.kaboot == 0


def test_the_last_card_plays_itself(open_tab):
    table = table_of_four("0 sun")
    tab = open_tab(table, to_the_last_trick(table).hand.turn)
    assert (tab.messages[0].count('id="held-'), "data-choosing" in tab.messages[0]) == (1, False)
    tab.until(lambda: tab.position[1] == 2)
    assert Move.objects.filter(made_by=MadeBy.LAST_CARD).count() == 4
    assert Hand.objects.get(number=1).result["outcome"] == "played"


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_guest_finishes_a_match_against_bots_and_the_log_holds_no_card(open_tab, caplog, rules):
    caplog.set_level("DEBUG")
    table = started_table(rules=rules)
    host = open_tab(table, 0)
    while host.phase != "over":
        play_a_hand([host])
        host.until(lambda: host.phase != "sheet")
    table.match.refresh_from_db()
    assert f'data-winner="{("us", "them")[table.match.winner]}"' in host.panels["sheet"]
    assert max(table.match.score_0, table.match.score_1) >= 152
    assert host.play("pass") == "The match is over."
    assert not set(re.findall(r"\w+", caplog.text)) & set(DECK)
    host.close()
    assert not rooms


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_state_read_from_the_log_is_the_state_that_was_played(db, rules):
    table = started_table(rules=rules)

    def check(state):
        if state.progress.seq % 7 == 0 or state.hand.result:
            loaded = load_table(table.pk)
            assert loaded._replace(progress=loaded.progress._replace(final_seats=())) == state
        return is_over(state)

    play_until(table, check)
