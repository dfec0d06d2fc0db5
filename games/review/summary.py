"""The whole match at a glance: its hands, and how the lead swung."""

from functools import partial
from typing import NamedTuple

from engine.rules import Pair, Seat, Team, team_of
from games.core.finished import FinishedHand, FinishedMatch
from games.core.state import Person
from games.screen.panel import Context
from games.screen.scores import hand_sheet

STEP = 20  # the chart's scale ends on a multiple of this


class Side(NamedTuple):
    """Whose score comes first. Someone who did not play has no "us", so each team goes by a player."""

    us: Team
    captains: tuple[Person, Person] | None

    @property
    def context(self) -> Context:
        return {"captains": self.captains}

    def ours_first(self, pair: Pair) -> Pair:
        return pair[self.us], pair[1 - self.us]


class Swing(NamedTuple):
    """Our lead before the first hand and after each, in a box 100 high with a column of 1 for each hand."""

    leads: list[int]

    @property
    def reach(self) -> int:
        return (max(map(abs, self.leads)) // STEP + 1) * STEP

    @property
    def points(self) -> str:
        return " ".join(f"{x},{50 - 50 * lead / self.reach:.1f}" for x, lead in enumerate(self.leads))


def side_of(finished: FinishedMatch, own_seat: Seat | None) -> Side:
    return (
        Side(0, (finished.person(0), finished.person(1)))
        if own_seat is None
        else Side(team_of(own_seat), None)
    )


def outcome(finished: FinishedMatch, hand: FinishedHand, side: Side) -> Context:
    """A hand's score sheet, or why it has none."""
    if (result := hand.result) is None:
        return {"conceded": finished.match.conceded}
    person = partial(finished.person, seq=hand.first_seq)
    buyer = result.takings and person(result.takings.contract.buyer)
    return {"outcome": result.outcome, "buyer": buyer, **hand_sheet(result, side.us, person)}


def summary(finished: FinishedMatch, side: Side) -> dict[str, object]:
    scores = [side.ours_first(hand.after) for hand in finished.hands]
    return {
        **side.context,
        "score": scores[-1],
        "teams": [
            {
                "players": (finished.person(team), finished.person(team + 2)),
                "score": score,
                "won": team == finished.match.winner,
            }
            for team, score in zip((side.us, 1 - side.us), scores[-1], strict=True)
        ],
        "hands": [{"number": hand.number, **outcome(finished, hand, side)} for hand in finished.hands],
        "swing": Swing([0, *(us - them for us, them in scores)]),
    }
