"""A seat's view as one line of JSON, which is how a bot in another process is asked for its move."""

import json
from collections.abc import Collection
from typing import Any

from ..rules import (
    DECK,
    HOUSE_OPTIONS,
    PRESETS,
    SEATS,
    Calls,
    Card,
    Move,
    Rules,
    SeatView,
    Trick,
    changed_options,
    house_rules,
)
from ..rules.calls import CALLS
from ..rules.free_play import CLOSE, DECLARE, SAWA, accusations, words_on_turn
from ..rules.presets import REVISION
from ..rules.projects import CARD_POINTS
from ..rules.tricks import duty, is_ekka

HIGHEST_SCORE = 1_000_000

_MOVES = {f"{seat} {token}": (seat, token) for seat in SEATS for token in (*DECK, *CALLS, DECLARE, SAWA)}


class BadView(Exception):
    """Its text says what is wrong, for whoever wrote the line."""


def write_view(view: SeatView) -> str:
    free = {"clean": view.clean, "laid_open": view.laid_open or ((),) * 4} if view.rules.free_play else {}
    return json.dumps(
        {
            "rules": {"preset": view.rules.preset, **changed_options(view.rules)},
            "score": view.calls.score,
            "dealer": view.dealer,
            "seat": view.seat,
            "face_up": view.calls.face_up,
            "hand": view.cards,
            "moves": [f"{seat} {token}" for seat, token in view.moves],
            "announced": view.announced,
            "shown": view.shown,
            "legal": view.legal,
            **free,
        }
    )


def read_view(line: str | bytes) -> SeatView:
    """Raises `BadView` unless the line is a position that the rules can reach, with a move to make."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise BadView("it is not JSON") from None
    if not isinstance(fields, dict):
        raise BadView("a view is a JSON object, in braces")
    if missing := [name for name in ("dealer", "seat", "face_up", "hand", "moves") if name not in fields]:
        raise BadView(f'it has no "{missing[0]}"')

    scores = _list(fields.get("score", [0, 0]), "score", 2)
    ours, theirs = (_one(n, range(HIGHEST_SCORE + 1), "a score") for n in scores)
    dealer, seat = _one(fields["dealer"], SEATS, "a dealer"), _one(fields["seat"], SEATS, "a seat")
    face_up = _one(fields["face_up"], DECK, "a card")
    calls = Calls.open(_rules(fields.get("rules", {})), (ours, theirs), dealer, face_up)
    announced = tuple(
        tuple(_one(kind, (*CARD_POINTS, "baloot"), "a project") for kind in _list(kinds, "announced"))
        for kinds in _list(fields.get("announced", [[]] * 4), "announced", 4)
    )
    shown = tuple(
        tuple(_cards(project, "shown") for project in _list(projects, "shown"))
        for projects in _list(fields.get("shown", [[]] * 4), "shown", 4)
    )
    cards = _cards(fields["hand"], "hand")
    view = SeatView(seat, cards, (), calls.order[0], calls, (), (), None, announced, shown, None)
    for text in _list(fields["moves"], "moves"):
        view = _after(view, _MOVES[_one(text, _MOVES, 'a move, such as "0 pass" or "1 TD"')])
    view = _with_laid_open(view, fields.get("laid_open", [[]] * 4))
    _check_cards(view)
    if view.rules.free_play and view.trick:
        view = view._replace(clean=_clean(view))

    legal = _legal(view)
    if "legal" in fields:
        legal = tuple(
            dict.fromkeys(_one(move, legal, "legal now") for move in _list(fields["legal"], "legal"))
        )
    if not legal:
        raise BadView(f"seat {seat} has no move to make")
    return view._replace(legal=legal)


def _after(view: SeatView, move: Move) -> SeatView:
    (seat, token), calls, tricks, trick = move, view.calls, view.tricks, view.trick
    if seat != view.turn or token not in _possible(view):
        raise BadView(f'move {len(view.moves) + 1}, "{seat} {token}", cannot be made then')
    if token in (DECLARE, SAWA):
        view = view._replace(moves=(*view.moves, move))
        return view._replace(trick=None, turn=view.dealer, claimer=seat) if token == SAWA else view
    if not trick:
        calls = calls.after(token)
        trick = Trick(calls.order[0]) if calls.contract and not calls.question else None
    else:
        ekka = trick.ekka if trick.cards else view.rules.ekka and is_ekka(token, view.trump, tricks)
        trick = Trick(trick.leader, (*trick.cards, token), ekka)
        if len(trick.cards) == 4:
            tricks, trick = (*tricks, trick), Trick(trick.winner(view.trump))
    turn = trick.turn if trick else next(iter(calls.waiting), None)
    if len(tricks) == 8:
        trick, turn = None, view.dealer if view.rules.free_play else None
    return view._replace(turn=turn, calls=calls, moves=(*view.moves, move), tricks=tricks, trick=trick)


def _possible(view: SeatView) -> tuple[str, ...]:
    """What the seat on turn could do, for all that the others can tell."""
    if not view.trick:
        return view.calls.offered()
    may_declare = not view.tricks and (view.turn, DECLARE) not in view.moves
    may_claim = not view.trick.cards and 4 <= len(view.tricks) <= 6
    return DECK + ((DECLARE,) * may_declare + (SAWA,) * may_claim) * view.rules.free_play


def _with_laid_open(view: SeatView, value: Any) -> SeatView:
    hands = tuple(_cards(cards, "laid_open") for cards in _list(value, "laid_open", 4))
    if not any(hands):
        return view
    left = set(DECK).difference(token for _, token in view.moves)
    if view.claimer is None or sorted(sum(hands, ())) != sorted(left) or len(set(map(len, hands))) > 1:
        raise BadView('"laid_open" needs the cards that a Sawa left, by seat')
    return view._replace(laid_open=hands)


def _check_cards(view: SeatView) -> None:
    played = [token for _, token in view.moves if token in DECK]
    seen = [*view.cards, *played, *(() if view.every_trick else [view.calls.face_up])]
    shown = [card for projects in view.shown for project in projects for card in project]
    if twice := [card for cards in (seen, shown) for card in cards if cards.count(card) > 1]:
        raise BadView(f"{twice[0]} is in two places")
    held = (8 if view.every_trick else 5) - sum(s == view.seat and token in DECK for s, token in view.moves)
    if len(view.cards) != held:
        raise BadView(f"seat {view.seat} should hold {held} cards, not {len(view.cards)}")


def _clean(view: SeatView) -> tuple[Card, ...]:
    if view.trick and view.contract and view.turn == view.seat:
        return tuple(duty(view.rules, view.contract, view.trick, view.cards)[0])
    return ()


def _legal(view: SeatView) -> tuple[str, ...]:
    on_turn = view.turn == view.seat
    if view.every_trick and view.rules.free_play and on_turn:
        declared = (view.seat, DECLARE) in view.moves
        own = (
            view.cards + words_on_turn(view.trick, view.cards, view.trump, declared)
            if view.trick
            else (CLOSE,)
        )
        return own + accusations(view.seat, view.every_trick, view.claimer)
    if view.every_trick:
        return _clean(view)
    calls = view.calls
    has_bid = any(call.seat == view.seat and call.token != "pass" for call in calls.made)
    in_time = view.rules.kawesh and calls.question and calls.question.is_bidding and not has_bid
    kawesh = ("kawesh",) if in_time and all(card[0] in "789" for card in view.cards) else ()
    return (*(calls.offered() if on_turn else ()), *kawesh)


def _rules(value: Any) -> Rules:
    if not isinstance(value, dict):
        raise BadView('"rules" must be a JSON object')
    options = dict(value)
    preset = _one(options.pop("preset", "classic"), PRESETS, "a preset")
    _one(options.pop("revision", REVISION), range(1, REVISION + 1), "a known revision of the rules")
    for name, setting in options.items():
        _one(name, HOUSE_OPTIONS, "a house option")
        if not isinstance(setting, bool):
            raise BadView(f"the option {name} must be true or false")
    return house_rules(preset, **options)


def _cards(value: Any, field: str) -> tuple[Card, ...]:
    return tuple(_one(card, DECK, "a card") for card in _list(value, field))


def _list(value: Any, field: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list) or length not in (None, len(value)):
        raise BadView(f'"{field}" needs a list{f" of {length}" if length else ""}, not {_quoted(value)}')
    return value


def _one(value: Any, known: Collection[Any], what: str) -> Any:
    if type(value) is not type(next(iter(known), None)) or value not in known:
        raise BadView(f"{_quoted(value)} is not {what}")
    return value


def _quoted(value: Any) -> str:
    return {"list": "a list", "dict": "an object"}.get(type(value).__name__) or json.dumps(value)[:40]
