"""How long things take at the table, in seconds."""

from django.conf import settings

from engine.rules import Hand

from .presence import Presence
from .state import SeatInfo, TableInfo, TableState, ended_by_sawa

# Pauses that exist only for people to watch. BALOOT_PACE and the table's speed scale them.
BOT_CALL = 0.9
BOT_CARD = 0.7
LAST_CARD = 0.45
DEAL = 0.9
TRICK = 1.25
PROJECTS = 2.2
SAWA = 2.4
BETWEEN_HANDS = 5.6  # from the last card to the next deal
CLOSING = 2.8  # of that, in free play, for a Qayd
CLOSING_A_SAWA = 6.0  # there are four hands to look at
QAYD = 0.9
VERDICT = 10.0
NO_SCORE = 2.4
SPEEDS = {"slow": 1.6, "normal": 1.0, "fast": 0.55}

THINKING = 0.4  # the end of a bot's pause, in which it thinks; the same scale

KAWESH_MOMENT = 2.5  # the same after every deal, whoever holds what; only BALOOT_PACE scales it

# How long people are waited for, which nothing scales.
SHUFFLE = 4  # for a page to answer in each stage of a shuffle
FIRST_LOADING = 12  # for the page of someone who has just been seated to come at all
LOADING = 4  # for a page that has closed to be replaced by the next
PICKING = 20  # a seat in a hand, to pick a card for Qayd
AFTER_PICKING = 3  # at the least, for whoever was to play
ABSENCE = 12
STANDING_BY = 1  # after which a room moves a bot that it had left to another process
ABSENCE_WITHOUT_CLOCK = 60
ANSWER = 30  # to a proposal that holds the table up: a rematch, or a pause between hands
HOST_AMONG_STRANGERS = 60
HOST_ABSENCE = 5 * 60
LONGEST_HAND = 5 * 60  # for which a seat is kept for a newcomer whose page is closed
AFTER_READY = 3 * 60  # in a pause, from when the first player is ready
LONGEST_PAUSE = 20 * 60


def tempo(table: TableInfo) -> float:
    """What the watching pauses are multiplied by."""
    pace: float = settings.BALOOT_PACE
    return pace if table.among_people else pace * SPEEDS[table.speed]


def hold(state: TableState) -> float:
    """How long what has just happened needs to be watched before the next thing may."""
    assert state.progress
    if not state.progress.hand_number:
        return 0
    return (SAWA if ended_by_sawa(state.progress.entries) else _hold(state.hand)) * tempo(state.table)


def reading(state: TableState) -> float:
    """How long the score sheet stays, after the hold."""
    assert state.progress
    hand = state.hand
    if hand.result and hand.result.qayd:
        return VERDICT
    if not hand.tricks:
        return NO_SCORE
    if hand.rules.free_play:
        return BETWEEN_HANDS - CLOSING
    return BETWEEN_HANDS - (SAWA if ended_by_sawa(state.progress.entries) else TRICK)


def closes_at(state: TableState, presence: Presence) -> float:
    """The same whether or not anyone has fouled."""
    moment = CLOSING if state.hand.claimer is None else CLOSING_A_SAWA
    return max(waiting_since(state, presence) + moment * tempo(state.table), after_picking(state.table))


def after_picking(table: TableInfo) -> float:
    return max(seat.picking_until for seat in table.seats) + AFTER_PICKING


def _hold(hand: Hand) -> float:
    if hand.rules.free_play and hand.moves and hand.moves[-1][1].startswith(("declare", "close", "qayd")):
        return QAYD if hand.result and hand.result.qayd else 0
    if hand.trick and hand.trick.cards:
        return 0
    if hand.tricks:
        shows_projects = len(hand.tricks) == 1 and hand.projects and any(hand.projects.counted)
        return TRICK + PROJECTS if shows_projects else TRICK
    return DEAL if hand.trick or not hand.moves else 0


def waiting_since(state: TableState, presence: Presence) -> float:
    """When the present turn began. A pause or a restart gives fresh time."""
    assert state.progress
    return max(state.progress.moved_at, state.table.resumed_at, presence.timed_from)


def calls_open_at(state: TableState, presence: Presence) -> float:
    """The end of the moment for Kawesh, before which no other call is taken. 0 if there is none."""
    if not state.table.rules.kawesh or state.hand.moves or state.shuffling:
        return 0
    pace: float = settings.BALOOT_PACE
    return waiting_since(state, presence) + KAWESH_MOMENT * pace


def turn_starts_at(state: TableState, presence: Presence) -> float:
    return max(waiting_since(state, presence) + hold(state), calls_open_at(state, presence))


def clock_ends_at(state: TableState, presence: Presence) -> float | None:
    table = state.table
    if not (table.clock and table.among_people):
        return None
    return max(turn_starts_at(state, presence) + table.clock, after_picking(table))


def shuffle_goes_on_at(state: TableState, presence: Presence) -> float:
    """At once when everyone has answered. Nobody waits for a page that has been gone a while."""
    table, chain = state.table, state.shuffling
    assert chain
    began = max(chain.since, table.resumed_at, presence.timed_from)
    awaited = [table.seats[seat] for seat in chain.awaited if table.seats[seat].in_person]

    def waited_for_until(occupant: SeatInfo) -> float:
        gone_at = absent_since(table, presence, occupant)
        if gone_at is None:
            came_at = presence.here_since(occupant.player or 0) or 0
            return max(began, min(came_at, began + FIRST_LOADING)) + SHUFFLE
        is_loading = occupant.taken_at > began - FIRST_LOADING
        return began + FIRST_LOADING if is_loading else min(began, gone_at) + SHUFFLE

    return max(map(waited_for_until, awaited), default=0)


def absent_since(table: TableInfo, presence: Presence, occupant: SeatInfo) -> float | None:
    """Someone who has just sat down is not absent: their page is still loading."""
    since = presence.away_since(occupant.player)
    return None if since is None else max(since, occupant.taken_at, table.resumed_at)


def cover_at(table: TableInfo, presence: Presence, occupant: SeatInfo) -> float | None:
    """When a bot takes over from a player who is away. Alone against bots, the match waits instead."""
    since = absent_since(table, presence, occupant)
    if since is None or not table.among_people:
        return None
    return since + (ABSENCE if table.clock else ABSENCE_WITHOUT_CLOCK)
