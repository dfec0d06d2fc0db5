"""A bout is one deal or one match, played twice on the same cards with the sides changing places."""

from collections.abc import Sequence
from random import Random
from time import perf_counter
from typing import NamedTuple

from ..bots import Bot
from ..rules import DECK, Hand, Match, Rules, seat_view, team_of

MOST_HANDS = 200  # in a match: players who never buy would never finish one

#: A and B, then A's partner and B's.
Lineup = Sequence[Bot]


class Bout(NamedTuple):
    rules: Rules
    seed: int
    number: int
    is_match: bool = False


class Outcome(NamedTuple):
    is_match: bool
    margin: int  # A's game points less B's
    played: int  # hands that were not thrown in
    won: float  # of the two matches, by A; an unfinished one counts half
    seconds: list[list[float]]  # by place in the lineup, for each move that was a choice


def fight(bout: Bout, lineup: Lineup) -> Outcome:
    margin, played, won = 0, 0, 0.0
    seconds: list[list[float]] = [[] for _ in lineup]
    for team in (0, 1):  # A's
        decks, match = Random(f"{bout.seed} {bout.number} {bout.is_match}"), Match(bout.rules)
        for _ in range(MOST_HANDS if bout.is_match else 1):
            dealer = bout.number % 4 if match.next_dealer is None else match.next_dealer
            match = match.dealt(dealer, decks.sample(DECK, len(DECK)))
            match = _play_hand(match, lineup, team, seconds)
            played += _outcome(match.hand) in ("played", "qayd")
            if match.winner is not None:
                break
        margin += match.score[team] - match.score[1 - team]
        won += 0.5 if match.winner is None else match.winner == team
    return Outcome(bout.is_match, margin, played, won, seconds)


def _play_hand(match: Match, lineup: Lineup, team: int, seconds: list[list[float]]) -> Match:
    """Kawesh is called in turn only, since the protocol asks nobody out of turn."""
    while match.hand and (seat := match.hand.turn) is not None:
        place, view = seat // 2 * 2 + (team_of(seat) != team), seat_view(match.hand, seat)
        start = perf_counter()
        move = lineup[place](view)
        if len(view.legal) > 1:
            seconds[place].append(perf_counter() - start)
        match = match.after(seat, move)
    return match


def _outcome(hand: Hand | None) -> str | None:
    return hand.result.outcome if hand and hand.result else None
