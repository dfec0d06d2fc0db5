"""A puzzle's position as its page shows it, from the seat's view alone."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.rules import SEATS, SeatView, team_of
from engine.rules.cards import POINTS
from games.screen.controls import in_order
from games.screen.scene import PLACES

NAMES = (_("You"), _("Right"), _("Your partner"), _("Left"))  # as PLACES


class Sitter(NamedTuple):
    place: str
    name: Promise
    bought: bool
    projects: tuple[str, ...]
    shown: tuple[tuple[str, ...], ...]
    took_face_up: bool


def board_of(view: SeatView) -> dict[str, object]:
    contract, trick = view.contract, view.trick
    assert contract
    assert trick
    seats = [(view.seat + steps) % 4 for steps in SEATS]
    sitters = [
        Sitter(
            place,
            name,
            seat == contract.buyer,
            view.announced[seat],
            view.shown[seat],
            seat == contract.taker,
        )
        for seat, place, name in zip(seats, PLACES, NAMES, strict=True)
    ]
    taken = [0, 0]  # card points, ours first
    for each in view.tricks:
        taken[team_of(each.winner(view.trump) - view.seat)] += sum(
            POINTS[view.trump][card] for card in each.cards
        )
    return {
        "rules": view.rules,
        "contract": contract,
        "face_up": view.calls.face_up,
        "taken": taken,
        "sitters": sitters,
        "columns": sitters[1:] + sitters[:1],
        "plays": [(PLACES[seats.index(seat)], card) for seat, card in trick.plays()],
        "cards": [(card, card in view.legal) for card in in_order(view.cards, view.cards, view.trump)],
        "tricks": [[(t.card_of(s), s == t.leader) for s in seats[1:] + seats[:1]] for t in view.tricks],
        "winners": {each.best(view.trump) for each in view.tricks},
    }
