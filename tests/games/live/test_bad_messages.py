"""A bad message changes nothing, gets a clear answer, and leaves the socket open."""

import json
import re

import pytest

from engine.rules import Reason
from games.live import limits
from games.live.reading import MAX_CHARACTERS
from games.screen.refusals import _REASONS
from games.screen.updates import WHOLE
from tests.games.positions import EVERYONE, everything_stored, stored_moves, table_of_four
from tests.support.tables import new_player, started_table, waiting_table

pytestmark = pytest.mark.usefixtures("no_timers")

NOT_TEXT = [None, True, 7, 1.5, float("nan"), 10**400, [], ["pass"], {}, {"a": "pass"}]
ODD_TEXT = ["", " ", "\0", "pass\0", "\ud800", "{suit}", "%(suit)s", "<b>", "PASS", "hokm:", "hokm:X", "٠-٠"]


def assert_all_refused(tab, messages):
    before = everything_stored()
    for message in messages:
        assert tab.send(message), message
        assert tab.messages[-1].startswith(WHOLE)  # which undoes whatever the page had assumed
    assert everything_stored() == before


@pytest.mark.parametrize(
    ("moves", "seat", "move", "answer"),
    [
        ("", 1, "pass", "It is not your turn."),
        ("", 0, "ashkal", "You cannot say that now."),
        ("", 0, "AS", "You cannot say that now."),
        ("", 0, "kawesh", "This table does not play Kawesh."),
        ("0 sun", 0, "pass", "The bidding is over: play a card."),
        ("0 sun", 0, "KS", "You do not hold that card."),
        ("0 sun", 0, "sawa", "Sawa is only for when you are sure to win every trick left."),
        ("0 sun, 0 AS", 1, "AC", "You must follow suit: play spades ♠\ufe0e."),
    ],
)
def test_an_illegal_move_is_explained_in_the_language_of_the_page(open_tab, moves, seat, move, answer):
    table = table_of_four(moves)
    assert open_tab(table, seat, "en").play(move) == answer
    assert re.fullmatch(r"[^A-Za-z]+", open_tab(table, seat, "ar").play(move))
    assert stored_moves(table) == moves


def test_every_reason_of_the_engine_has_words():
    assert set(_REASONS) == set(Reason)


def test_a_double_tap_makes_one_move(open_tab):
    table = table_of_four("0 sun")
    host = open_tab(table, 0)
    tap = host.tap("AS")
    host.socket.send(tap)
    assert "already moved on" in host.send(tap)
    assert stored_moves(table) == "0 sun, 0 AS"


def test_two_tabs_of_one_player_make_one_move(open_tab):
    table = table_of_four()
    one, other = open_tab(table, 0), open_tab(table, 0)
    one.socket.send(one.tap("pass"))
    other.socket.send(other.tap("sun"))
    assert ["notice" in tab.catch_up().panels for tab in (one, other)] == [False, True]
    assert stored_moves(table) == "0 pass"


def test_a_late_pass_does_not_answer_the_second_round(open_tab):
    table = table_of_four()
    tabs = [open_tab(table, seat) for seat in EVERYONE]
    first_round = tabs[0].tap("pass")
    assert [tab.play("pass") for tab in tabs] == [""] * 4
    assert "already moved on" in tabs[0].send(first_round)
    assert stored_moves(table) == "0 pass, 1 pass, 2 pass, 3 pass"


def test_a_move_for_another_match_or_for_the_future_is_refused(open_tab):
    table = table_of_four()
    elsewhere = [f"{table.match_id + 1}-0", f"{table.match_id}-1", f"{'9' * 18}-0", f"{'9' * 30}-0"]
    assert_all_refused(open_tab(table, 0), [{"move": "pass", "seen": seen} for seen in elsewhere])


def test_a_move_before_the_start_is_refused(open_tab):
    assert "not started" in open_tab(waiting_table(), 0).send({"move": "pass", "seen": "0-0"})


@pytest.mark.parametrize("known", [True, False], ids=["a player", "a first visitor"])
def test_a_stranger_cannot_move_for_a_person_or_a_bot(open_tab, known):
    table = started_table(people=(0,), moves="0 pass")
    move = {"move": "pass", "seen": f"{table.match_id}-1", "seat": 1, "player": table.host_id}
    actions = ["start", "set-up", "speed:fast", "take-back", "vote:concede", "refuse:pause"]
    stranger = open_tab(table, new_player() if known else None)
    assert_all_refused(stranger, [move, *({"do": action} for action in actions)])
    assert stranger.send(move) == "You are not seated at this table."


def test_the_seat_comes_from_the_session_and_not_the_message(open_tab):
    opponent = open_tab(table_of_four(), 1)
    assert opponent.send({"move": "pass", "seen": opponent.seen, "seat": 0}) == "It is not your turn."


def test_what_is_no_request_is_refused(open_tab):
    host = open_tab(table_of_four(), 0)
    broken = [
        "",
        "pass",
        "{",
        "\0",
        "\ufeff{}",
        '{"move": "pass"} x',
        b"",
        b"\xff",
        host.tap("pass").encode(),
    ]
    assert_all_refused(host, [*broken, *map(json.dumps, NOT_TEXT + ODD_TEXT), {"move": "pass"}])


def test_a_wrong_value_in_any_field_is_refused(open_tab):
    host = open_tab(table_of_four(), 0)
    for value in NOT_TEXT + ODD_TEXT:
        move, seen = {"move": value, "seen": host.seen}, {"move": "pass", "seen": value}
        assert_all_refused(
            host, [move, seen, {"do": value}, {"do": f"vote:{value}"}, {"do": f"speed:{value}"}]
        )


@pytest.mark.parametrize("field", ["preset", "classic", "majlis", "clock"])
def test_a_wrong_choice_in_the_set_up_is_refused(open_tab, field):
    values = [value for value in NOT_TEXT + ODD_TEXT if value]  # an empty one is no choice
    wrong = [{"do": "set-up", field: choice} for value in values for choice in (value, [value])]
    assert_all_refused(open_tab(waiting_table(), 0), wrong)


@pytest.mark.parametrize("opening", ['{"move":"pass","seen":', '{"do":"set-up","preset":'])
def test_deep_nesting_is_refused(open_tab, opening):
    depths = (50, *range(880, 985))  # on both sides of the parser's own limit
    nested = [opening + "[" * depth + "]" * depth + "}" for depth in depths]
    assert_all_refused(open_tab(waiting_table(), 0), [*nested, "[" * MAX_CHARACTERS])


def test_an_oversized_message_is_refused(open_tab):
    table = table_of_four()
    host = open_tab(table, 0)
    assert "too long" in host.send(host.tap("pass").ljust(MAX_CHARACTERS + 1))
    assert stored_moves(table) == ""
    assert host.send(host.tap("pass").ljust(MAX_CHARACTERS)) == ""


@pytest.fixture
def three_taps(open_tab, monkeypatch):
    """A socket may send three messages after its first ping, and no more until the test says so."""
    monkeypatch.setattr(limits, "BURST", 4)
    monkeypatch.setattr(limits, "A_SECOND", 0)


def test_a_flood_is_told_once_and_then_dropped(open_tab, three_taps):
    table = table_of_four()
    host = open_tab(table, 0)
    for message in ["nonsense"] * 20 + [host.tap("pass")]:
        host.socket.send(message)
    host.until(lambda: "Too many taps" in host.messages[-1])
    host.close()
    assert sum("did not understand" in message for message in host.messages) == 3
    with pytest.raises(TimeoutError):
        host.socket.recv(0)
    assert stored_moves(table) == ""


def test_legal_moves_are_never_throttled(open_tab, three_taps):
    table = table_of_four("0 sun")
    tabs = [open_tab(table, seat) for seat in EVERYONE]
    while mover := next((tab for tab in tabs if tab.moves), None):
        mover.socket.send(mover.tap(mover.moves[0]))
        match, hand, moves = mover.position
        for tab in tabs:
            tab.reach((match, hand, moves + 1))
    assert len(stored_moves(table).split(", ")) == 1 + 7 * 4  # all but the last trick
