"""Whether to buy, and what: the call that should gain most, if that beats passing."""

from ..rules import Question, SeatView, partner_of, team_of
from ..rules.cards import SUITS
from .strength import ashkal_strength, has_real_trumps, hokm_strength, sun_strength

# All in game points.
THE_LEAD = 1  # in Sun, for the team that leads the first trick and against the other
HOKM_CAUTION = 3  # people leave a thin Hokm alone, and a partner who buys every one is tiresome
FALSE_HOKM = 20  # the same, with no real trumps


def wants_kawesh(view: SeatView) -> bool:
    """Whether to throw the hand in now, in turn or not. Never while partner's bid stands."""
    return "kawesh" in view.legal and not _partner_bid(view)


def bid(view: SeatView) -> str:
    if wants_kawesh(view):
        return "kawesh"
    return max((call for call in view.legal if call != "kawesh"), key=lambda call: _worth(view, call))


def _worth(view: SeatView, call: str) -> float:
    face_up = view.calls.face_up
    cards = (*view.cards, face_up)
    if call == "pass":
        return _worth_of_passing(view)
    if call.startswith("hokm"):
        unnamed = face_up[1] if view.calls.round == 1 else SUITS.replace(face_up[1], "")
        return max(
            hokm_strength(cards, suit) - (HOKM_CAUTION if has_real_trumps(cards, suit) else FALSE_HOKM)
            for suit in call.partition(":")[2] or unnamed
        )
    lead = THE_LEAD if team_of(view.calls.order[0]) == team_of(view.seat) else -THE_LEAD
    return lead + (sun_strength(cards) if call == "sun" else ashkal_strength(view.cards, face_up))


def _worth_of_passing(view: SeatView) -> float:
    if view.calls.question is Question.BID:
        return 1 if view.calls.round == 1 else 0  # in round 1 there is another chance to come
    if view.calls.question is Question.TAKE:
        return 8  # cards that could make this Sun can also break it, which pays more
    return 9 if _partner_bid(view) else -2


def _partner_bid(view: SeatView) -> bool:
    return view.contract is not None and view.contract.buyer == partner_of(view.seat)
