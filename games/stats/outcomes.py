"""Who won, who lost and who left.

It goes by seats and never by who the players are, so that merging or deleting one changes nobody else's.
"""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.rules import Seat, Team, partner_of, team_of
from games.models import MadeBy, Match, Participant

from .models import Outcome

#: Someone whose seat a bot or the clock played this often in a match has left it. It is about two hands.
LEAVER_TURNS = 16

_MISSED = (MadeBy.BOT, MadeBy.CLOCK)


class Turn(NamedTuple):
    seq: int
    seat: Seat
    made_by: str


def outcomes(
    match: Match, people: Sequence[Participant], forgives_breaks: bool
) -> dict[Participant, Outcome]:
    moves = match.moves.filter(made_by__in=(MadeBy.PERSON, *_MISSED))
    turns = [Turn(*move) for move in moves.values_list("seq", "seat", "made_by")]
    theirs = {one: [t for t in turns if t.seat == one.seat and one.held_at(t.seq)] for one in people}

    winner: Team | None = match.winner
    if winner is not None:
        leavers = [one for one in people if _has_left(one, theirs[one], forgives_breaks)]
    else:
        leavers = _first_to_go(theirs) if among_strangers(match, people) else []
        forfeited = {team_of(one.seat) for one in leavers}
        winner = 1 - forfeited.pop() if len(forfeited) == 1 else None

    def outcome(one: Participant) -> Outcome:
        if one in leavers:
            return Outcome.LEFT
        if winner is None:
            return Outcome.ABANDONED
        if winner == team_of(one.seat):
            return Outcome.WON
        was_deserted = last_holder(people, partner_of(one.seat)) in leavers and not one.chose_partner
        return Outcome.EXCUSED if was_deserted else Outcome.LOST

    return {one: outcome(one) for one in people}


def among_strangers(match: Match, people: Sequence[Participant]) -> bool:
    return match.matchmade and len(people) > 1


def staying(one: Participant) -> tuple[bool, int, int]:
    """Sorts whoever stayed longest last."""
    return one.left_at_seq is None, one.left_at_seq or 0, one.pk


def last_holder(people: Sequence[Participant], seat: Seat) -> Participant | None:
    return max((one for one in people if one.seat == seat), key=staying, default=None)


def _has_left(one: Participant, turns: list[Turn], forgives_breaks: bool) -> bool:
    if forgives_breaks:  # only the turns since they were last here
        turns = list(takewhile(lambda turn: turn.made_by in _MISSED, reversed(turns)))
    return one.left_at_seq is not None or sum(turn.made_by in _MISSED for turn in turns) >= LEAVER_TURNS


def _first_to_go(theirs: dict[Participant, list[Turn]]) -> list[Participant]:
    """Who broke up a match that everyone abandoned. Nobody, if they all vanished at once."""
    gone = {one: seq for one, turns in theirs.items() if (seq := _gone_since(one, turns)) is not None}
    return [one for one, seq in gone.items() if seq == min(gone.values())]


def _gone_since(one: Participant, turns: list[Turn]) -> int | None:
    since = one.left_at_seq
    for turn in reversed(turns):
        if turn.made_by not in _MISSED:
            break
        since = turn.seq
    return since
