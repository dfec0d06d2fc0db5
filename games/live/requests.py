"""What a page may ask of its table over the socket."""

import json
import re
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.declined import Declined
from games.groups import line
from games.lesson.script import keep_to_the_script
from games.models import MadeBy
from games.tables import hosting, knocking, matches, setup, votes
from games.tables.changing import NOT_SEATED
from games.tables.votes import Vote

from .room import Room
from .state import Seen

MAX_CHARACTERS = 2000
MAX_BRACKETS = 100  # so that nothing which reads a request can run out of stack
NOT_UNDERSTOOD = _("The table did not understand that message, so nothing changed.")

_SEATS = set("0123")

Request = dict[str, Any]


def read_request(text: str | None, max_characters: int = MAX_CHARACTERS) -> Request:
    if text and len(text) > max_characters:
        raise Declined(_("That message was too long, so nothing changed."))
    if not text or text.count("[") + text.count("{") > MAX_BRACKETS:
        raise Declined(NOT_UNDERSTOOD)
    try:
        request = json.loads(text)
        json.dumps(request, ensure_ascii=False).encode()  # an escaped half of a pair could not be sent on
    except ValueError:
        raise Declined(NOT_UNDERSTOOD) from None
    if not isinstance(request, dict):
        raise Declined(NOT_UNDERSTOOD)
    return request


async def carry_out(room: Room, player: int | None, request: Request) -> None:
    """Raises `Declined` or `Refusal`. The seat comes from the session, never from the message."""
    if not isinstance(request.get("move", request.get("do")), str):
        raise Declined(NOT_UNDERSTOOD)
    seat = room.state.table.seat_of(player)
    if request.get("do") == "leave-line" and room.state.table.is_waiting(player):
        await room.act(line.leave_line, player)
        return
    if seat is None:
        raise Declined(NOT_SEATED)
    if "move" in request:
        keep_to_the_script(room.state, request["move"])
        await room.move(seat, request["move"], _seen(request), MadeBy.PERSON)
        await room.take_back(player)
        return

    match request["do"].split(":"):
        case ["start"]:
            await room.act(matches.start, player)
        case ["set-up"]:
            await room.act(setup.set_up, player, _choices(request))
        case ["speed" | "level" as what, choice]:
            await room.act(setup.adjust_alone, player, what, choice)
        case ["swap", one, other] if one != other and {one, other} <= _SEATS:
            await room.act(hosting.swap, player, int(one), int(other))
        case ["remove", number] if number in _SEATS:
            await room.act(hosting.remove, player, int(number))
        case ["allow" | "turn-away" as choice, knock] if re.fullmatch("[0-9]{1,18}", knock):
            await room.act(knocking.answer, player, int(knock), choice == "allow")
        case ["let-back"]:
            await room.act(hosting.let_back, player)
        case ["watching", "on" | "off" as choice]:
            await room.act(hosting.allow_watching, player, choice == "on")
        case ["take-back"]:
            await room.take_back(player)
        case ["vote", Vote.NEXT] if player:
            await room.take_back(player)
            await room.say_ready(player)
        case ["vote", motion] if motion in list(Vote):
            await room.act(votes.vote, player, Vote(motion))
        case ["refuse", Vote.PAUSE | Vote.CONCEDE as motion]:
            await room.act(votes.refuse, player, Vote(motion))
        case _unknown:
            raise Declined(NOT_UNDERSTOOD)


def _seen(request: Request) -> Seen:
    numbers = re.fullmatch(r"([0-9]{1,18})-([0-9]{1,9})", str(request.get("seen")))
    if numbers is None:
        raise Declined(NOT_UNDERSTOOD)
    return Seen(int(numbers[1]), int(numbers[2]))


def _choices(request: Request) -> Request:
    """htmx sends a row of checkboxes as a plain string when only one is ticked."""
    rows = {name: [request[name]] for name in ("classic", "majlis") if isinstance(request.get(name), str)}
    return request | rows
