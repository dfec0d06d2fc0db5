"""The middle of the carpet: the face-up card, the trick, projects laid down, a Sawa."""

from engine.rules import SEATS, Card, Seat, SeatView, Trick
from games.models import MadeBy

from .facts import Facts
from .scene import Play


def centre(play: Play) -> Facts | None:
    view, hand = play.view, play.progress.hand_number
    if play.shuffling:
        return {"shuffling": play.shuffling}
    if claim := sawa_claim(play):
        return {"claimer": play.person(claim[0]), "claimed": claim[1]}
    if trick := trick_on_table(view):
        finished = len(trick.cards) == 4
        return {
            "id": f"{hand}-{len(view.tricks) - finished}",
            "plays": tuple((play.place(seat), card) for seat, card in trick.plays()),
            "taken_by": play.place(trick.winner(view.trump)) if finished else "",
            "shown": _shown(play) if finished and len(view.tricks) == 1 else (),
        }
    if view.trick:
        return None
    return {"id": hand, "face_up": view.calls.face_up, "round": view.calls.round}


def last_trick(play: Play) -> Facts:
    view = play.view
    if not view.tricks:
        return {}
    trick = view.tricks[-1]
    winner = trick.winner(view.trump)
    return {
        "plays": tuple((play.place(seat), card) for seat, card in trick.plays()),
        "taken_by": play.place(winner),
        "winner": play.person(winner),
    }


def counted(play: Play) -> Facts:
    return {"shown": _shown(play)}


def trick_on_table(view: SeatView) -> Trick | None:
    """A finished trick lies there until the next card; the page slides it away."""
    if view.trick and view.trick.cards:
        return view.trick
    return view.tricks[-1] if view.tricks else None


def sawa_claim(play: Play) -> tuple[Seat, tuple[Card, ...]] | None:
    """Who ended this hand with Sawa, and the cards that they laid down."""
    if not play.progress.ended_by_sawa:
        return None
    played_out = [entry for entry in play.progress.entries if entry.made_by == MadeBy.SAWA]
    claimer = played_out[0].seat
    return claimer, tuple(entry.token for entry in played_out if entry.seat == claimer)


def _shown(play: Play) -> tuple[object, ...]:
    view = play.view
    return tuple(
        (play.person(seat), kind, cards)
        for seat in SEATS
        for kind, cards in zip(view.announced[seat], view.shown[seat], strict=False)
    )
