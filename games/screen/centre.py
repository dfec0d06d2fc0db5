"""The middle of the carpet: the face-up card, the trick, projects laid down, a Sawa."""

from engine.rules import SEATS, Card, Seat, SeatView, Trick, team_of
from games.core.state import ended_by_sawa
from games.models import MadeBy

from .panel import Changes, Context, play_panel
from .scene import Play


@play_panel("games/panels/centre.html")
def centre(play: Play) -> Context | None:
    view, hand = play.view, play.hand_number
    if play.shuffling:
        return {"shuffling": play.shuffling}
    if view.claimer is not None:
        hands = [(seat + view.claimer) % 4 for seat in SEATS]
        return {"laid_open": tuple((play.person(seat), view.laid_open[seat]) for seat in hands)}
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


@play_panel("games/panels/piles.html", Changes.EACH_TRICK)
def piles(play: Play) -> Context:
    ours = sum(team_of(trick.winner(play.view.trump)) == play.us for trick in play.view.tricks)
    return {"piles": (("us", ours), ("them", len(play.view.tricks) - ours))}


@play_panel("games/panels/last_trick.html", Changes.EACH_TRICK)
def last_trick(play: Play) -> Context:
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


@play_panel("games/panels/counted.html", Changes.EACH_TRICK)
def counted(play: Play) -> Context:
    return {"shown": _shown(play)}


def trick_on_table(view: SeatView) -> Trick | None:
    """A finished trick lies there until the next card; the page slides it away."""
    if view.trick and view.trick.cards:
        return view.trick
    return view.tricks[-1] if view.tricks else None


def sawa_claim(play: Play) -> tuple[Seat, tuple[Card, ...]] | None:
    """Who ended this hand with Sawa, and the cards that they laid down."""
    if not ended_by_sawa(play.moves):
        return None
    played_out = [entry for entry in play.moves if entry.made_by == MadeBy.SAWA]
    claimer = played_out[0].seat
    return claimer, tuple(entry.token for entry in played_out if entry.seat == claimer)


def _shown(play: Play) -> tuple[object, ...]:
    view = play.view
    return tuple(
        (play.person(seat), kind, cards)
        for seat in SEATS
        for kind, cards in zip(view.announced[seat], view.shown[seat], strict=False)
    )
