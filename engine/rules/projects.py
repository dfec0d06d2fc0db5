"""Projects: what each seat holds, which team counts its own, and who has the Baloot."""

from collections.abc import Collection
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from .cards import RANKS, SUITS, Card, Suit
from .deal import Holdings
from .presets import Rules
from .seats import SEATS, Seat, seats_after, team_of

CARD_POINTS = {"sira": 20, "50": 50, "100": 100, "400": 200}
BALOOT_CARD_POINTS = 20

_RUNS = {3: ("sira", 1), 4: ("50", 2), 5: ("100", 4)}  # length: kind, standing


class Project(NamedTuple):
    """Projects compare as they rank, by `merit` first."""

    merit: tuple[int, int]  # the kind's standing, then the top card's
    kind: str
    cards: tuple[Card, ...]  # from the top down


class Projects(NamedTuple):
    held: tuple[tuple[Project, ...], ...]  # by seat
    counted: tuple[tuple[Project, ...], ...]  # by seat; empty for the team that lost the contest
    baloot: Seat | None


def find_projects(
    rules: Rules, holdings: Holdings, dealer: Seat, trump: Suit | None, declared: Collection[Seat] = SEATS
) -> Projects:
    """A seat that has not declared holds none."""
    held = tuple(best_projects(holdings[seat], trump) if seat in declared else () for seat in SEATS)
    rivals = [seat for seat in seats_after(dealer) if held[seat]]
    best = max(rivals, key=lambda seat: held[seat][0].merit, default=0)  # a tie keeps the earlier seat
    counted = tuple(held[seat] if team_of(seat) == team_of(best) else () for seat in SEATS)

    baloot = next((s for s in SEATS if trump and {"K" + trump, "Q" + trump} <= set(holdings[s])), None)
    if baloot is not None and rules.four_voids_baloot and any(map(_is_four_royals, counted[baloot])):
        baloot = None
    return Projects(held, counted, baloot)


def best_projects(cards: Collection[Card], trump: Suit | None) -> tuple[Project, ...]:
    """The set of projects worth most, best first. Eight cards hold at most two."""
    held = frozenset(cards)
    found = [project for needed, project in every_project(trump is None) if needed <= held]
    if len(found) < 2:
        return tuple(found)
    sets: list[tuple[Project, ...]] = [(project,) for project in found]
    sets += [(a, b) for a, b in combinations(found, 2) if set(a.cards).isdisjoint(b.cards)]
    return max(sets, key=lambda s: (card_points(s), [project.merit for project in s]))


def card_points(projects: Collection[Project]) -> int:
    return sum(CARD_POINTS[project.kind] for project in projects)


@cache
def every_project(sun: bool) -> list[tuple[frozenset[Card], Project]]:
    """All the projects in the deck, best first, each with the cards that it needs."""
    projects = []
    for suit, (length, (kind, standing)) in product(SUITS, _RUNS.items()):
        for top in range(length - 1, len(RANKS)):
            run = tuple(RANKS[top - step] + suit for step in range(length))
            projects.append(Project((standing, top), kind, run))
    for rank in "AKQJT":
        kind, standing = ("400", 5) if rank == "A" and sun else ("100", 3)
        projects.append(Project((standing, RANKS.index(rank)), kind, tuple(rank + suit for suit in SUITS)))
    projects.sort(key=lambda project: project.merit, reverse=True)
    return [(frozenset(project.cards), project) for project in projects]


def _is_four_royals(project: Project) -> bool:
    return {card[0] for card in project.cards} in ({"K"}, {"Q"})
