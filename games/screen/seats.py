"""A seat's panel: who is there, and what they have just said."""

from functools import partial

from engine.rules import Call, Question, Seat, SeatView

from .centre import sawa_claim, trick_on_table
from .panel import Context, play_panel
from .scene import PLACES, Play


def seat(play: Play, steps: int) -> Context:
    """The seat that is `steps` after the viewer's."""
    number = (play.view.seat + steps) % 4
    seen = play.once(_seen_by_others, number)
    return seen if steps or play.watching else seen | {"is_me": True, "backs": 0}


for _steps, _place in enumerate(PLACES):
    play_panel("games/panels/seat.html", name=f"seat_{_place}")(partial(seat, steps=_steps))


def _seen_by_others(play: Play, number: Seat) -> Context:
    view = play.view
    occupant, contract = play.seats[number], view.contract
    turn = view.turn == number and play.calls_open
    return {
        "person": play.person(number),
        "is_me": False,
        "is_bot": not occupant.in_person,
        "covered": occupant.covered,
        "away": play.away[number],
        "turn": turn,
        "timed": turn and play.clock is not None,
        "deals": view.dealer == number,
        "bought": contract if contract and contract.buyer == number else None,
        "said": said_by(play, number),
        "projects": view.announced[number][: len(view.shown[number])],  # a Baloot is not laid down
        "backs": _cards_left(view, number),
    }


def said_by(play: Play, seat: Seat) -> tuple[str, ...]:
    """The words in a seat's bubble, as keys of `words.WORDS`."""
    view = play.view
    if claim := sawa_claim(play):
        return ("sawa",) if claim[0] == seat else ()
    if view.result and view.result.outcome == "kawesh":
        return ("kawesh",) if view.moves[-1][0] == seat else ()
    if view.result and view.result.qayd:
        return ("qayd",) if view.result.qayd.caller == seat else ()
    if view.claimer is not None:
        return ("sawa",) if view.claimer == seat else ()
    if view.trick and not view.tricks and view.trick.card_of(seat) is None and view.announced[seat]:
        return view.announced[seat]  # declared, in free play
    trick = trick_on_table(view)
    if trick is None:
        return _last_call(view, seat)
    card = trick.card_of(seat)
    if card is None or not (view.announced[seat] or trick.ekka):
        return ()
    in_first_trick = not view.tricks or trick is view.tricks[0]
    said = [kind for kind in view.announced[seat] if kind != "baloot" and in_first_trick]
    if "baloot" in view.announced[seat] and card[0] in "KQ" and card[1] == view.trump:
        said.append("baloot")
    if trick.ekka and trick.leader == seat:
        said.append("ekka")
    return tuple(said)


def call_word(token: str, question: Question, round: int) -> str:
    """The same token is spoken differently at different moments."""
    if token == "pass" and round == 2 and question.is_bidding and question is not Question.TAKE:
        return "pass:second"
    if token == "hokm" and round == 2:
        return "hokm:second"
    return "take" if token == "sun" and question is Question.TAKE else token


def _last_call(view: SeatView, seat: Seat) -> tuple[str, ...]:
    call: Call | None = next((call for call in reversed(view.calls.made) if call.seat == seat), None)
    if call is None or view.turn == seat != view.moves[-1][0]:
        return ()
    # An earlier question's pass would read as an answer to this one.
    latest = view.calls.made[-1]
    if call.token == "pass" and (call.question, call.round) != (latest.question, latest.round):
        return ()
    return (call_word(call.token, call.question, call.round),)


def _cards_left(view: SeatView, seat: Seat) -> int:
    if view.trick is None:
        return 0 if view.tricks else 5
    return 8 - len(view.tricks) - (view.trick.card_of(seat) is not None)


def spoken(move: str, view: SeatView) -> str:
    """A card as it is, or the key of a call's word."""
    question = view.calls.question
    return call_word(move, question, view.calls.round) if question else move
