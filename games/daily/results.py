"""A finished entry, beside par and beside everyone else's."""

from collections import defaultdict
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import Promise

from engine.bots import reason_for
from engine.rules import Contract, seat_view, team_of
from games.core.finished import load_finished
from games.hints.wording import explanation
from games.models import MadeBy
from games.screen.seats import spoken

from .drawing import SEAT
from .models import DealMatch, DealSet, Entry, Tally

BARS = 15  # in the chart of a day's results, with par in the middle
BAR = 8  # game points


class Crowd(NamedTuple):
    """How many counted entries had each margin, on one deal or on the whole set."""

    margins: dict[int, int]

    @property
    def size(self) -> int:
        return sum(self.margins.values())

    @property
    def mean(self) -> int:
        return round(sum(margin * count for margin, count in self.margins.items()) / max(self.size, 1))

    def rank_of(self, own: int) -> int:
        return 1 + sum(count for margin, count in self.margins.items() if margin > own)

    def bars(self, par: int, own: int) -> list[tuple[int, bool]]:
        """Each bar's height out of 100, and whether it is the player's."""

        def bar_of(margin: int) -> int:
            return max(0, min(BARS - 1, (margin - par + BAR // 2) // BAR + BARS // 2))

        counts = [
            sum(n for margin, n in self.margins.items() if bar_of(margin) == bar) for bar in range(BARS)
        ]
        return [(100 * count // max(*counts, 1), bar == bar_of(own)) for bar, count in enumerate(counts)]


class Parting(NamedTuple):
    """The player's first move that was not the expert's."""

    trick: int  # 0 during the calls
    made: str
    experts: str
    reason: Promise


class Line(NamedTuple):
    number: int
    contract: Contract | None
    is_ours: bool
    margin: int
    par: int
    crowd: Crowd
    parting: Parting | None
    replay: str

    @property
    def against_par(self) -> int:
        return self.margin - self.par


def par_of(deal_set: DealSet) -> list[int] | None:
    """By deal. None until it has been worked out."""
    pars = list(deal_set.deals.values_list("par", flat=True))
    return [par for par in pars if par is not None] if pars and None not in pars else None


def crowds_of(deal_set: DealSet) -> dict[int, Crowd]:
    crowds: dict[int, Crowd] = defaultdict(lambda: Crowd({}))
    for number, margin, entries in deal_set.tallies.values_list("number", "margin", "entries"):
        crowds[number].margins[margin] = entries
    return crowds


def result_of(entry: Entry, par: list[int]) -> dict[str, object]:
    crowds = crowds_of(entry.deal_set)
    played = entry.matches.select_related("deal", "match").order_by("deal__number")
    lines = [_line(each, margin, crowds) for each, margin in zip(played, entry.margins, strict=True)]
    crowd = crowds[Tally.WHOLE_SET]
    return {
        "against_par": entry.total - sum(par),
        "lines": lines,
        "marks": "".join(
            "🟩" if n > 0 else "🟥" if n < 0 else "🟨" for n in (one.against_par for one in lines)
        ),
        "players": crowd.size,
        "rank": crowd.rank_of(entry.total),
        "bars": crowd.bars(sum(par), entry.total),
    }


def _line(played: DealMatch, margin: int, crowds: dict[int, Crowd]) -> Line:
    deal, replay = played.deal, reverse("replay", args=[played.match.slug])
    (hand,) = load_finished(played.match).hands
    contract = hand.result.takings.contract if hand.result and hand.result.takings else None
    is_ours = contract is not None and team_of(contract.buyer) == team_of(SEAT)
    line = Line(deal.number, contract, is_ours, margin, deal.par or 0, crowds[deal.number], None, replay)
    for at, (entry, experts) in enumerate(zip(hand.entries, deal.par_moves.split(), strict=False)):
        if entry.token != experts:
            if entry.made_by != MadeBy.PERSON:  # a Sawa, which comes to the same in any order
                break
            view = seat_view(hand.positions()[at], SEAT)
            parting = Parting(
                len(view.tricks) + 1 if view.trick else 0,
                spoken(entry.token, view),
                spoken(experts, view),
                explanation(view, experts, reason_for(view, experts)),
            )
            return line._replace(parting=parting, replay=f"{replay}?move={at}")
    return line
