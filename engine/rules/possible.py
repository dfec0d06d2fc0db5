"""Which hands can happen, for a score that is kept from real cards."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import combinations_with_replacement, product

from .cards import POINTS
from .contract import GAHWA, Contract, Game
from .presets import Rules
from .projects import CARD_POINTS
from .scoring import LAST_TRICK, Takings, all_card_points, score_hand
from .seats import Pair, team_of

MOST_PROJECTS = 4  # two to a seat
SUN_DOUBLE_OVER = 100


class Impossible(Enum):
    TOO_MANY_POINTS = auto()
    NO_SUCH_POINTS = auto()
    NO_DOUBLING = auto()
    SUN_RAISED = auto()
    SUN_DOUBLED_EARLY = auto()
    BOTH_COUNT_PROJECTS = auto()
    TOO_MANY_PROJECTS = auto()
    NO_SUCH_400 = auto()
    BALOOT_IN_SUN = auto()


def why_impossible(rules: Rules, takings: Takings, score: Pair) -> Impossible | None:
    """`score` is the match's, before this hand."""
    contract, points = takings.contract, takings.card_points
    is_sun, buyers, kinds = contract.game != "hokm", team_of(contract.buyer), sum(takings.projects, ())
    may_double_sun = score[buyers] > SUN_DOUBLE_OVER >= score[1 - buyers]
    faults = {
        Impossible.TOO_MANY_POINTS: min(points) < 0 or sum(points) != all_card_points(contract),
        Impossible.NO_SUCH_POINTS: points[0] not in _reachable(is_sun)
        if takings.kaboot is None
        else points[1 - takings.kaboot] > 0,
        Impossible.NO_DOUBLING: contract.level > 1 and not rules.doubling,
        Impossible.SUN_RAISED: is_sun and contract.level > 2,
        Impossible.SUN_DOUBLED_EARLY: is_sun and contract.level == 2 and not may_double_sun,
        Impossible.BOTH_COUNT_PROJECTS: all(takings.projects),
        Impossible.TOO_MANY_PROJECTS: len(kinds) > MOST_PROJECTS,
        Impossible.NO_SUCH_400: kinds.count("400") > is_sun,
        Impossible.BALOOT_IN_SUN: is_sun and takings.baloot is not None,
    }
    return next((fault for fault, holds in faults.items() if holds), None)


@cache
def possible_scores(rules: Rules) -> frozenset[Pair]:
    """What one hand can add, a passed one included."""
    scores = {
        score_hand(rules, takings).points
        for takings in _kinds_of_hand()
        if not why_impossible(rules, takings, (SUN_DOUBLE_OVER + 1, 0))
    }
    return frozenset({(0, 0), *scores, *((theirs, ours) for ours, theirs in scores)})


@cache
def _reachable(is_sun: bool) -> frozenset[int]:
    """The card points of one to seven tricks."""
    sums = {(0, 0)}  # so many cards, and their points
    for worth in POINTS[None if is_sun else "S"].values():
        sums |= {(cards + 1, points + worth) for cards, points in sums}
    whole = [points for cards, points in sums if cards in range(4, 32, 4)]
    return frozenset(points + last for points in whole for last in (0, LAST_TRICK))


def _kinds_of_hand() -> Iterator[Takings]:
    """Bought by seat 0, with one hand for each way of rounding."""
    games: tuple[Game, ...] = ("hokm", "sun")
    for game, level in product(games, range(1, GAHWA + 1)):
        contract = Contract(game, 0, level=level)
        total, kinds = all_card_points(contract), [k for k in CARD_POINTS if k != "400" or game == "sun"]
        by_worth = {
            sum(map(CARD_POINTS.__getitem__, chosen)): chosen
            for count in range(MOST_PROJECTS + 1)
            for chosen in combinations_with_replacement(kinds, count)
            if chosen.count("400") < 2
        }
        every = [ours for ours in range(total + 1) if ours % 10 in (0, 4, 5, 6)]
        shares = [(ours, None) for ours in (every if level == 1 else (30, 100))]
        for (ours, kaboot), held, baloot in product(
            (*shares, (total, 0), (0, 1)), by_worth.values(), (None, 0, 1) if game == "hokm" else (None,)
        ):
            for projects in ((held, ()), ((), held)):
                yield Takings(contract, (ours, total - ours), 0, projects, baloot, kaboot, True)
