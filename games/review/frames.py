"""One hand from one seat, as a frame for each move, so that the page can step with no request.

A frame is a set of panels, like the table's, and most are the table's own.
"""

from functools import cache
from typing import NamedTuple

from django.template.loader import render_to_string

from engine.rules import DECK, SEATS, Hand, Seat, seat_view
from engine.rules.calls import CALLS
from engine.rules.free_play import QAYD
from engine.rules.qayd import judge_cards
from games.core.finished import FinishedHand, FinishedMatch
from games.core.state import SeatInfo
from games.models import MadeBy
from games.screen import centre, controls, scores, seats
from games.screen.panel import Context
from games.screen.scene import PLACES, Play

from .findings import Mistake
from .summary import Side, outcome

Panel = tuple[str, Context | None]  # a template and its context


class HandFrames(NamedTuple):
    pieces: list[str]  # each rendering once
    frames: list[dict[str, int]]  # by move: which piece fills each element
    noted: list[int]  # the moves that the review has something to say of

    def frame(self, move: int) -> dict[str, str]:
        return {name: self.pieces[piece] for name, piece in self.frames[move].items()}


def frames_of(
    finished: FinishedMatch, hand: FinishedHand, seat: Seat, side: Side, mistakes: list[Mistake]
) -> HandFrames:
    pieces: list[str] = []

    @cache
    def piece(template: str, context: tuple[tuple[str, object], ...] | None) -> int:
        html = "" if context is None else render_to_string(f"{template}.html", dict(context))
        pieces.append(html.strip())
        return len(pieces) - 1

    by_move = {one.place.move: one for one in mistakes if one.place.hand == hand.number}
    frames = [_frame(finished, hand, at, seat, side, by_move.get(len(at.moves))) for at in hand.positions()]
    frames.append(
        frames[-1] | {"sheet": ("review/panels/sheet", outcome(finished, hand, side) | side.context)}
    )
    numbered = [
        {
            name: piece(template, tuple(context.items()) if context else None)
            for name, (template, context) in frame.items()
        }
        for frame in frames
    ]
    return HandFrames(pieces, numbered, sorted(by_move))


def _frame(
    finished: FinishedMatch, hand: FinishedHand, at: Hand, bottom: Seat, side: Side, mistake: Mistake | None
) -> dict[str, Panel]:
    plays = _plays(finished, hand, at)
    play = plays[bottom]
    frame: dict[str, Panel] = {
        "scoreboard": ("games/panels/scoreboard", scores.scoreboard(plays[side.us]) | side.context),
        "centre": ("games/panels/centre", centre.centre(play)),
        "sheet": ("", None),
        "note": ("review/panels/note", _note(finished, hand, at, play, mistake)),
    }
    for steps, place in enumerate(PLACES):
        seat = (bottom + steps) % 4
        frame[f"seat_{place}"] = ("games/panels/seat", seats.seat(play, steps) | {"is_me": False})
        cards = _cards(plays[seat], mistake if mistake and mistake.person.seat == seat else None)
        if steps:
            frame[f"cards_{place}"] = ("review/panels/cards", cards | {"person": play.person(seat)})
        else:
            frame["hand"] = ("review/panels/hand", cards)
    return frame


def _cards(play: Play, mistake: Mistake | None) -> Context:
    held = controls.hand(play)
    assert held
    return held | ({"made": mistake.made, "better": mistake.better} if mistake else {})


def _note(
    finished: FinishedMatch, hand: FinishedHand, at: Hand, play: Play, mistake: Mistake | None
) -> Context:
    """What has just happened, or what the review says of the move that comes next."""
    view = play.view
    context: Context = {"hand": hand.number, "hands": len(finished.hands), "mistake": mistake}
    if not view.moves:
        return context | {"face_up": view.calls.face_up}
    seat, token, made_by = hand.entries[len(view.moves) - 1]
    mover = play.person(seat)
    context |= {"mover": mover, "made_by": made_by if mover.name or made_by == MadeBy.SAWA else ""}
    if token.startswith(QAYD):
        return context | {"token": "qayd", "named": token.removeprefix(QAYD)}
    if token not in DECK:
        call = view.calls.made[-1] if token in CALLS and token != "kawesh" else None
        return context | {"token": seats.call_word(token, call.question, call.round) if call else token}
    if view.rules.free_play and view.contract:
        *_earlier, last = judge_cards(
            view.rules, view.contract, at.deal.all_eight(view.contract.taker), at.every_trick
        )
        context["is_foul"] = bool(last.foul)
    taken = not (view.trick and view.trick.cards)
    return context | {
        "token": token,
        "trick": len(view.tricks) + (not taken),
        "taken_by": play.person(view.tricks[-1].winner(view.trump)) if taken else None,
    }


def _plays(finished: FinishedMatch, hand: FinishedHand, at: Hand) -> list[Play]:
    """What each seat saw. They are given no moves, so that a Sawa is played out card by card."""
    people = [finished.person(seat, hand.first_seq + len(at.moves)) for seat in SEATS]
    held = tuple(SeatInfo(0 if one.name else None, one.name, one.avatar) for one in people)
    score = hand.after if at.result else hand.before
    return [Play(seat_view(at, seat), held, hand.number, score) for seat in SEATS]
