"""Whether to raise the stakes. Five cards seldom justify it; the match score often does."""

from ..rules import SeatView, Team, team_of
from ..rules.scoring import TARGET
from .strength import hokm_strength, sun_strength

#: The strength that raises a Hokm from each level: to Double, Triple, Four and Gahwa.
_NEEDED_IN_HOKM = {1: 0, 2: 11, 3: 7, 4: 22}
_NEEDED_IN_SUN = 4


def double(view: SeatView) -> str:
    us = team_of(view.seat)
    if _would_win_match(view, us):
        return "pass"  # nothing more to win
    if not (_would_win_match(view, 1 - us) or _is_strong(view)):
        return "pass"
    raises = [call for call in view.legal if call != "pass"]
    # Locking stops the buyer from drawing trumps, which protects a short holding.
    locked = sum(card[1] == view.trump for card in view.cards) < 3
    return next((call for call in raises if call.endswith(":locked") == locked), raises[0])


def _would_win_match(view: SeatView, team: Team) -> bool:
    """Whether winning this hand at its present stakes would give a team the match."""
    assert view.contract
    whole, made = (16, 10) if view.trump else (26, 16)  # a plain made buy pays about the second figure
    shared = view.contract.level == 1 and team == team_of(view.contract.buyer)
    won, conceded = (made, whole - made) if shared else (whole * view.contract.level, 0)
    score = view.calls.score[team] + won
    return score >= TARGET and score > view.calls.score[1 - team] + conceded


def _is_strong(view: SeatView) -> bool:
    assert view.contract
    if view.trump is None:
        return sun_strength(view.cards) >= _NEEDED_IN_SUN
    cards = (*view.cards, view.calls.face_up) if view.seat == view.contract.taker else view.cards
    return hokm_strength(cards, view.trump) >= _NEEDED_IN_HOKM[view.contract.level]
