"""The whole match at a glance: its hands, and how the lead swung."""

from typing import NamedTuple

from engine.rules import Pair, Seat, Team, team_of
from games.screen.facts import Facts
from games.screen.scene import Person
from games.screen.scores import hand_sheet

from .past import Past, PastHand

STEP = 20  # the chart's scale ends on a multiple of this


class Side(NamedTuple):
    """Whose score comes first. Someone who did not play has no "us", so each team goes by a player."""

    us: Team
    captains: tuple[Person, Person] | None

    @property
    def facts(self) -> Facts:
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


def side_of(past: Past, own_seat: Seat | None) -> Side:
    return Side(0, (past.person(0), past.person(1))) if own_seat is None else Side(team_of(own_seat), None)


def outcome(past: Past, hand: PastHand, side: Side) -> Facts:
    """A hand's score sheet, or why it has none."""
    if (result := hand.result) is None:
        return {"conceded": past.match.conceded}
    buyer = result.takings and past.person(result.takings.contract.buyer, hand.first_seq)
    return {"outcome": result.outcome, "buyer": buyer, **hand_sheet(result, side.us)}


def summary(past: Past, side: Side) -> dict[str, object]:
    scores = [side.ours_first(hand.after) for hand in past.hands]
    return {
        **side.facts,
        "score": scores[-1],
        "teams": [
            {
                "players": (past.person(team), past.person(team + 2)),
                "score": score,
                "won": team == past.match.winner,
            }
            for team, score in zip((side.us, 1 - side.us), scores[-1], strict=True)
        ],
        "hands": [{"number": hand.number, **outcome(past, hand, side)} for hand in past.hands],
        "swing": Swing([0, *(us - them for us, them in scores)]),
    }
