"""One hand from one seat, as a frame for each move, so that the page can step with no request.

A frame is a set of panels, like the table's, and most are the table's own.
"""

from functools import cache
from typing import NamedTuple

from django.template.loader import render_to_string

from engine.rules import DECK, SEATS, Hand, Seat, seat_view
from games.live.state import Progress, Sitter, TableInfo
from games.models import MadeBy
from games.screen import centre, controls, scores, seats
from games.screen.facts import Facts
from games.screen.scene import PLACES, Play
from games.screen.stencils import squeeze

from .findings import Mistake
from .past import Past, PastHand
from .summary import Side, outcome

Panel = tuple[str, Facts | None]  # a template and its context


class Reel(NamedTuple):
    pieces: list[str]  # each rendering once
    frames: list[dict[str, int]]  # by move: which piece fills each element
    noted: list[int]  # the moves that the review has something to say of

    def frame(self, move: int) -> dict[str, str]:
        return {name: self.pieces[piece] for name, piece in self.frames[move].items()}


def make_reel(past: Past, hand: PastHand, seat: Seat, side: Side, mistakes: list[Mistake]) -> Reel:
    pieces: list[str] = []

    @cache
    def piece(template: str, facts: tuple[tuple[str, object], ...] | None) -> int:
        html = "" if facts is None else render_to_string(f"{template}.html", dict(facts))
        pieces.append(squeeze(html))
        return len(pieces) - 1

    by_move = {one.place.move: one for one in mistakes if one.place.hand == hand.number}
    frames = [_frame(past, hand, at, seat, side, by_move.get(len(at.moves))) for at in hand.positions()]
    frames.append(frames[-1] | {"sheet": ("review/panels/sheet", outcome(past, hand, side) | side.facts)})
    numbered = [
        {
            name: piece(template, tuple(facts.items()) if facts else None)
            for name, (template, facts) in frame.items()
        }
        for frame in frames
    ]
    return Reel(pieces, numbered, sorted(by_move))


def _frame(
    past: Past, hand: PastHand, at: Hand, bottom: Seat, side: Side, mistake: Mistake | None
) -> dict[str, Panel]:
    plays = _plays(past, hand, at)
    play = plays[bottom]
    frame: dict[str, Panel] = {
        "scoreboard": ("games/panels/scoreboard", scores.scoreboard(plays[side.us]) | side.facts),
        "centre": ("games/panels/centre", centre.centre(play)),
        "sheet": ("", None),
        "note": ("review/panels/note", _note(past, hand, play, mistake)),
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


def _cards(play: Play, mistake: Mistake | None) -> Facts:
    held = controls.hand(play)
    assert held
    return held | ({"made": mistake.made, "better": mistake.better} if mistake else {})


def _note(past: Past, hand: PastHand, play: Play, mistake: Mistake | None) -> Facts:
    """What has just happened, or what the review says of the move that comes next."""
    view = play.view
    facts: Facts = {"hand": hand.number, "hands": len(past.hands), "mistake": mistake}
    if not view.moves:
        return facts | {"face_up": view.calls.face_up}
    seat, token, made_by = hand.entries[len(view.moves) - 1]
    mover = play.person(seat)
    facts |= {"mover": mover, "made_by": made_by if mover.name or made_by == MadeBy.SAWA else ""}
    if token not in DECK:
        call = view.calls.made[-1] if token != "kawesh" else None
        return facts | {"token": seats.call_word(token, call.question, call.round) if call else token}
    taken = not (view.trick and view.trick.cards)
    return facts | {
        "token": token,
        "trick": len(view.tricks) + (not taken),
        "taken_by": play.person(view.tricks[-1].winner(view.trump)) if taken else None,
    }


def _plays(past: Past, hand: PastHand, at: Hand) -> list[Play]:
    """What each seat saw, in the form that the table's panels take."""
    people = [past.person(seat, hand.first_seq + len(at.moves)) for seat in SEATS]
    table = TableInfo(
        id=0,
        slug="",
        code=None,
        version=0,
        host=None,
        rules=hand.rules,
        clock=0,
        speed="normal",
        seats=tuple(
            Sitter(0 if one.name else None, one.name, one.avatar, False, False, frozenset()) for one in people
        ),
        paused_at=None,
        resumed_at=0,
        public=False,
        watchable=False,
        barred=frozenset(),
        group=None,
    )
    progress = Progress(  # with no entries, so that a Sawa is played out card by card
        match_id=0,
        slug="",
        hand_id=0,
        hand_number=hand.number,
        first_seq=hand.first_seq,
        moved_at=0,
        score=hand.after if at.result else hand.before,
        results=(),
        winner=None,
        conceded=False,
        rated=False,
        timed_out=frozenset(),
    )
    return [
        Play(
            table,
            (False,) * 4,
            progress,
            seat_view(at, seat),
            watching=False,
            calls_open=True,
            clock=None,
            hold=0,
            tempo=1,
        )
        for seat in SEATS
    ]
