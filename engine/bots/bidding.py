"""Whether to buy, and what."""

from ..rules import SeatView, partner_of
from .strength import strength


def wants_kawesh(view: SeatView) -> bool:
    """Whether to throw the hand in now, in turn or not. Never while partner's bid stands."""
    partner_bid = view.contract is not None and view.contract.buyer == partner_of(view.seat)
    return "kawesh" in view.legal and not partner_bid


def bid(view: SeatView) -> str:
    if wants_kawesh(view):
        return "kawesh"
    cards = (*view.cards, view.calls.face_up)

    def worth(call: str) -> float:
        if call.startswith("hokm"):
            return strength(cards, call[5:] or view.calls.face_up[1])
        return {"sun": strength(cards, None), "pass": 0}.get(call, -99)

    return max(view.legal, key=worth)
