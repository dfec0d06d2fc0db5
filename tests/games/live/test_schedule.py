"""What a table does next if nobody taps. Times are seconds from the last move, at the real pace."""

import pytest

from engine.fair import Contribution
from engine.rules import CLASSIC, MAJLIS, Match
from games.core import pace
from games.core.chains import Chain
from games.core.presence import Presence
from games.core.state import LoggedMove, Progress, SeatInfo, TableInfo, TableState
from games.live.schedule import Task, next_step
from games.play.modes import Casual
from tests.games.positions import ALL_PASS, EVERYONE, ORDINARY, WEAK

HOST = 10  # a seat's player is 10 more than its number


@pytest.fixture(autouse=True)
def real_pace(settings):
    settings.BALOOT_PACE = 1


def table(moves="", people=EVERYONE, covered=(), votes=(), rules=CLASSIC, deck=ORDINARY, **facts):
    seats = tuple(
        SeatInfo(HOST + seat if seat in people else None, "", "", False, seat in covered, frozenset(votes))
        for seat in EVERYONE
    )
    info = TableInfo(
        1, "slug", None, 0, HOST, rules, 30, "normal", seats, None, 0, False, True, frozenset(), Casual()
    )
    info = info._replace(**facts)
    progress = Progress(1, "slug", 1, 1, 0, 0, (0, 0), (), None, False, False, frozenset())
    entries = [LoggedMove(int(move[0]), move[2:], "person") for move in moves.split(", ") if move]
    return TableState(info, progress, Match(rules).dealt(3, deck)).after(entries, 0)


def played_on(state, cards):
    for _ in range(cards):
        turn = state.hand.turn
        state = state.after([LoggedMove(turn, state.hand.legal(turn)[0], "person")], 0)
    return state


def here(*seats, since=0, presence=None):
    presence = presence or Presence(since)
    presence.hear("room", [HOST + seat for seat in seats], since)
    return presence


def step(state, presence=None, now=0):
    found = next_step(state, presence or here(*EVERYONE), now)
    return found and (pytest.approx(found.at), found.task, found.seat)


def test_the_clock_runs_for_the_seat_on_turn():
    assert step(table("0 pass")) == (30, Task.TIME_OUT, 1)
    assert step(table("0 pass", clock=15)) == (15, Task.TIME_OUT, 1)


def test_it_starts_once_the_deal_or_the_trick_has_been_watched():
    assert step(table()) == (pace.DEAL + 30, Task.TIME_OUT, 0)
    assert step(played_on(table("0 sun"), 8))[0] == pace.TRICK + 30


def test_friends_can_turn_it_off():
    assert step(table("0 pass", clock=0)) is None


def test_alone_against_bots_there_is_no_clock():
    assert step(table(people=[0])) is None


@pytest.mark.parametrize("present", [(), (7,)], ids=["nobody", "a stranger"])
def test_a_table_with_none_of_its_people_waits(present):
    assert step(table("0 pass", people=[0]), here(*present)) is None
    assert step(table("0 pass"), here(*present)) is None


def test_a_bot_takes_a_moment_and_speed_counts_only_when_alone():
    assert step(table("0 pass", people=[0])) == (pace.BOT_CALL, Task.BOT_MOVE, 1)
    assert step(table("0 sun, 0 AS", people=[0], speed="slow"))[0] == pace.BOT_CARD * pace.SPEEDS["slow"]
    assert step(table("0 sun, 0 AS", people=[0, 2], speed="slow"))[0] == pace.BOT_CARD


def test_the_pace_scales_the_pauses_and_not_the_clock(settings):
    settings.BALOOT_PACE = 0
    assert step(table("0 pass", people=[0]))[0] == 0
    assert step(table())[0] == 30


@pytest.mark.parametrize(("clock", "grace"), [(30, pace.ABSENCE), (0, pace.ABSENCE_WITHOUT_CLOCK)])
def test_a_bot_covers_an_absent_seat_after_a_grace(clock, grace):
    presence = here(0, 1, 2, since=5, presence=here(*EVERYONE))
    assert step(table("0 pass", clock=clock), presence) == (5 + grace, Task.COVER, 3)


def test_whoever_returns_within_the_grace_is_not_covered():
    presence = here(*EVERYONE, since=5, presence=here(0, 1, 2))
    assert step(table("0 pass"), presence) == (30, Task.TIME_OUT, 1)


def test_a_covered_seat_is_played_at_a_bots_pace():
    assert step(table("0 pass", covered=[1])) == (pace.BOT_CALL, Task.BOT_MOVE, 1)


def test_a_restart_gives_fresh_time_to_move_and_to_return():
    assert step(table("0 pass"), here(*EVERYONE, since=500)) == (530, Task.TIME_OUT, 1)
    assert step(table("0 pass"), here(0, since=500)) == (500 + pace.ABSENCE, Task.COVER, 1)


def test_nothing_is_played_in_a_pause_and_someone_who_has_gone_does_not_hold_it():
    paused = table("0 pass", people=[0, 2], paused_at=9)
    assert step(paused, here(0, 2))[:2] == (9 + pace.LONGEST_PAUSE, Task.END_PAUSE)
    assert step(paused, here(0)) == (pace.ABSENCE, Task.COVER, 2)


def test_a_request_for_a_pause_holds_the_next_deal():
    asked = played_on(table("0 sun", votes=["pause", "next"]), 32)
    assert step(asked)[:2] == (pace.TRICK + pace.ANSWER, Task.DEAL)


def test_the_end_of_a_pause_gives_fresh_time_too():
    assert step(table("0 pass", resumed_at=500)) == (530, Task.TIME_OUT, 1)
    assert step(table("0 pass", resumed_at=500), here(0, 1, 2)) == (500 + pace.ABSENCE, Task.COVER, 3)


def test_a_host_who_steps_out_keeps_the_table_for_minutes_before_it_passes_on():
    waiting = TableState(table().table)
    assert step(waiting, now=pace.HOST_ABSENCE) is None
    assert step(waiting, here(2, 3), now=pace.HOST_ABSENCE) == (pace.HOST_ABSENCE, Task.PASS_HOST, 2)
    assert step(TableState(table(resumed_at=900).table), here(2))[0] == 900 + pace.HOST_ABSENCE


def test_an_idle_page_holds_up_a_rematch_for_a_while_only():
    state = table(ALL_PASS)
    asked = state.table.seats[0]._replace(votes=frozenset(["rematch"]), voted_at=7)
    seats = (asked, *state.table.seats[1:])
    state = state._replace(
        table=state.table._replace(seats=seats), progress=state.progress._replace(winner=0)
    )
    assert step(state)[:2] == (7 + pace.ANSWER, Task.PLAY_AGAIN)


@pytest.mark.parametrize("deck", [ORDINARY, WEAK], ids=["nobody could", "seat 2 could"])
def test_every_deal_leaves_the_same_moment_for_kawesh(deck):
    state = table(rules=MAJLIS, deck=deck)
    assert step(state)[:2] == (pace.KAWESH_MOMENT, Task.SHOW)
    assert step(state, now=3) == (pace.KAWESH_MOMENT + 30, Task.TIME_OUT, 0)
    bot_first = table(people=[2], rules=MAJLIS, deck=deck, speed="fast")
    assert step(bot_first)[:2] == (pace.KAWESH_MOMENT, Task.SHOW)
    assert step(table("0 pass", people=[2], rules=MAJLIS, deck=deck)) == (pace.BOT_CALL, Task.BOT_MOVE, 1)


def test_the_last_card_plays_itself_with_or_without_a_clock():
    state = played_on(table("0 sun", clock=0), 29)
    assert step(state) == (pace.LAST_CARD, Task.LAST_CARD, state.hand.turn)


def test_the_next_hand_waits_for_the_score_sheet_unless_everyone_is_ready():
    assert step(played_on(table("0 sun"), 32))[:2] == (pace.BETWEEN_HANDS, Task.DEAL)
    assert step(played_on(table("0 sun", votes=["next"]), 32))[:2] == (0, Task.DEAL)
    assert step(table(ALL_PASS))[:2] == (pace.NO_SCORE, Task.DEAL)


def test_nothing_is_dealt_after_the_match():
    state = table(ALL_PASS)
    assert step(state._replace(progress=state.progress._replace(winner=0))) is None


def shuffling(stage, *contributions, since=0):
    state = table(people=[given.seat for given in contributions])
    chain = Chain(1, 1, 64, "secret", contributions, stage, since)
    return state._replace(progress=state.progress._replace(hand_number=0), chains=(chain,))


def test_a_shuffle_goes_on_as_soon_as_everyone_has_answered():
    committed, revealed = Contribution(0, "c"), Contribution(0, "c", "r")
    assert step(shuffling("committing", committed))[:2] == (0, Task.CLOSE_COMMITMENTS)
    assert step(shuffling("revealing", revealed, Contribution(1)))[:2] == (0, Task.END_SHUFFLE)


def test_it_waits_a_moment_for_the_silent_counted_from_when_someone_came():
    assert step(shuffling("committing", Contribution(0)), here(0, since=50))[0] == 50 + pace.SHUFFLE
    assert step(shuffling("committing", Contribution(0)), here()) is None
    unrevealed = shuffling("revealing", Contribution(0, "c", "r"), Contribution(1, "c"), since=3)
    assert step(unrevealed)[:2] == (3 + pace.SHUFFLE, Task.END_SHUFFLE)


def test_it_waits_for_a_page_that_is_loading_but_not_for_one_that_has_long_gone():
    contributions = Contribution(0, "c"), Contribution(1)
    assert step(shuffling("committing", *contributions), here(0))[0] == pace.FIRST_LOADING
    assert (
        step(shuffling("committing", *contributions), here(0, 1, presence=here(0), since=9))[0]
        == 9 + pace.SHUFFLE
    )
    assert step(shuffling("committing", *contributions, since=60), here(0))[0] == pace.SHUFFLE
