"""The hands that are worth showing to someone."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.rules import Card, Seat, team_of
from engine.rules.deal import Deal
from games.core.finished import FinishedHand
from games.screen import words
from games.screen.controls import in_order


class Feat(NamedTuple):
    hand: int
    name: Promise
    seat: Seat  # whose cards show it best
    cards: list[Card]
    points: int


def feat_in(hand: FinishedHand) -> Feat | None:
    """A Kaboot, a 400, or a raised hand."""
    result = hand.result
    if result is None or result.takings is None or result.winner is None or result.qayd:
        return None
    takings, contract = result.takings, result.takings.contract
    dealt = Deal(hand.dealer, tuple(hand.deck)).all_eight(contract.taker)
    winners = [seat for seat in range(4) if team_of(seat) == result.winner]
    seat = max(winners, key=lambda seat: (seat == contract.buyer, _aces(dealt[seat])))
    if "400" in takings.projects[result.winner]:
        name, seat = words.WORDS["400"], max(winners, key=lambda seat: _aces(dealt[seat]))
    elif takings.kaboot is not None:
        name = _("Kaboot")
    elif contract.level > 1:
        name = words.WORDS[words.LEVELS[contract.level]]
    else:
        return None
    cards = in_order(dealt[seat], dealt[seat], contract.trump)
    return Feat(hand.number, name, seat, cards, result.points[result.winner])


def _aces(cards: tuple[Card, ...]) -> int:
    return sum(card[0] == "A" for card in cards)
