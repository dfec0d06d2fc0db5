"""A bot in free play. It never fouls, always declares, and accuses only where its own view is proof."""

from zlib import crc32

from ..rules import DECK, Card, Seat, SeatView, sawa_leads
from ..rules.free_play import CLOSE, DECLARE, QAYD, SAWA, foul_of, is_true_sawa, plays_of


def policed(view: SeatView) -> SeatView:
    """The view as an ordinary table would give it: only the cards that are no foul are legal."""
    if not (view.rules.free_play and view.trick):
        return view
    cards = tuple(move for move in view.legal if move in DECK)
    return view._replace(legal=tuple(card for card in cards if card in view.clean) or cards)


def routine(view: SeatView) -> str | None:
    """A move that takes no thought."""
    if SAWA in view.legal and sawa_leads(view):
        return SAWA
    return next((move for move in (CLOSE, DECLARE) if move in view.legal), None)


def accusation(view: SeatView, watchfulness: float) -> str | None:
    """It notices that share of fouls. Which ones is settled by the deal, so asking again changes nothing."""
    if not any(move.startswith(QAYD) for move in view.legal):
        return None
    proved = [card for _seat, card in proven_fouls(view)]
    if view.laid_open and view.contract and view.claimer is not None:
        proved += [] if is_true_sawa(view.contract, view.laid_open, view.claimer) else [SAWA]
    for name in proved:
        chance = crc32(f"{view.tricks[0]} {view.seat % 2} {name}".encode()) / 2**32
        if QAYD + name in view.legal and chance < watchfulness:
            return QAYD + name
    return None


def proven_fouls(view: SeatView) -> list[tuple[Seat, Card]]:
    """The cards that are fouls beside what their players are known to have held."""
    assert view.contract
    unplayed, fouls = view.owners(), []
    for before, seat, card in plays_of(view.every_trick):
        known = [other for other, owner in unplayed.items() if owner == seat]
        if foul_of(view.rules, view.contract, before, known, card):
            fouls.append((seat, card))
        del unplayed[card]
    return fouls


def trusts(view: SeatView) -> bool:
    """Whether all that it has seen fits with everyone else having kept the rules."""
    if not view.rules.free_play:
        return True
    possible, anywhere = view.could_hold(), view.could_hold(trusting=False)
    left = {seat: 8 - sum(t.card_of(seat) is not None for t in view.every_trick) for seat in possible}
    return (
        set().union(*possible.values()) == set().union(*anywhere.values())
        and all(len(possible[seat]) >= left[seat] for seat in possible)
        and all(seat == view.seat for seat, _card in proven_fouls(view))
    )
