"""Projects on bitboards. The list of them comes from the rules."""

import numpy as np

from ...rules.projects import CARD_POINTS, every_project
from .bits import KING, NO_TRUMP, QUEEN, SEVENS, SUIT, bits_of
from .jit import compiled
from .table import FOUR_VOIDS_BALOOT, NOBODY, Table

_LISTS = [[project for _, project in every_project(sun)] for sun in (False, True)]
#: In Hokm, then in Sun: every project, best first, and last an empty one that stands for none.
PROJECT_CARDS = np.array([[*(bits_of(p.cards) for p in listed), 0] for listed in _LISTS])
PROJECT_POINTS = np.array([[*(CARD_POINTS[p.kind] for p in listed), 0] for listed in _LISTS])
_MERIT = np.array([[*(8 * p.merit[0] + p.merit[1] for p in listed), 0] for listed in _LISTS])
NO_PROJECT = len(_LISTS[0])

_RUNS = [run for run in PROJECT_CARDS[0, :-1] if run & SUIT[0] == run]
_HAS_RUN = np.array([any(holding & run == run for run in _RUNS) for holding in range(256)])


@compiled
def project_points(sun: int, pair: tuple[int, int]) -> int:
    return int(PROJECT_POINTS[sun, pair[0]] + PROJECT_POINTS[sun, pair[1]])


@compiled
def best_projects(hand: int, sun: int) -> tuple[int, int]:
    """A hand's two projects, the better first."""
    best = int(NO_PROJECT), int(NO_PROJECT)
    a, b, c, d = hand & 255, hand >> 8 & 255, hand >> 16 & 255, hand >> 24
    if not (a & b & c & d or _HAS_RUN[a] or _HAS_RUN[b] or _HAS_RUN[c] or _HAS_RUN[d]):
        return best
    for one in range(NO_PROJECT):
        if PROJECT_CARDS[sun, one] & ~hand:
            continue
        rest, other = hand & ~PROJECT_CARDS[sun, one], one + 1
        while PROJECT_CARDS[sun, other] & ~rest:
            other += 1
        if project_points(sun, (one, other)) > project_points(sun, best):
            best = one, other
    return best


@compiled
def count_projects(table: Table) -> None:
    """Settles the contest and the Baloot, before the first card."""
    sun = int(table.trump == NO_TRUMP)
    winners = merit = table.projects[0] = table.projects[1] = 0
    for seat in range(4):
        one, other = best_projects(table.hands[seat], sun)
        table.shown[seat] = PROJECT_CARDS[sun, one] | PROJECT_CARDS[sun, other]
        table.projects[seat & 1] += project_points(sun, (one, other))
        if _MERIT[sun, one] > merit:
            winners, merit = seat & 1, _MERIT[sun, one]
    table.projects[1 - winners] = table.shown[1 - winners] = table.shown[3 - winners] = 0

    table.baloot = NOBODY
    kings, queens = SEVENS << KING, SEVENS << QUEEN
    pair = (kings | queens) & SUIT[table.trump]
    for seat in range(4):
        in_four = table.shown[seat] & kings == kings or table.shown[seat] & queens == queens
        if pair and table.hands[seat] & pair == pair and not (in_four and table.rules & FOUR_VOIDS_BALOOT):
            table.baloot = seat
