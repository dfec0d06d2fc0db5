"""What a page may ask of its table over the socket."""

import re
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from engine.rules import Seat
from engine.rules.free_play import CLOSE
from games.core.declined import Declined
from games.core.places import Place, place_of
from games.core.state import Position, TableState
from games.models import MadeBy
from games.tables import hosting, knocking, matches, picking, rematches, seating, setup, votes
from games.tables.locking import NOT_SEATED
from games.tables.votes import Vote

from .reading import NOT_UNDERSTOOD, Request
from .room import Room

_SEATS = set("0123")


class Tap(NamedTuple):
    """`{"move": "AS", "seen": "MATCH-SEQ"}`"""

    move: str
    seen: Position
    ahead: bool = False  # it was chosen before its turn


class Action(NamedTuple):
    """`{"do": "swap:1:2"}`, perhaps with a form's fields."""

    name: str
    fields: Request


def parse(request: Request) -> Tap | Action:
    match request:
        case {"move": str(move), "seen": str(seen)} if at := re.fullmatch("([0-9]{1,18})-([0-9]{1,9})", seen):
            return Tap(move, Position(int(at[1]), int(at[2])), bool(request.get("ahead")))
        case {"do": str(name), **fields} if "move" not in fields:
            return Action(name, fields)
    raise Declined(NOT_UNDERSTOOD)


async def carry_out(room: Room, player: int | None, request: Tap | Action) -> None:
    """Raises `Declined` or `Refusal`. The seat comes from the session, never from the message."""
    table = room.state.table
    mode, seat = table.mode, table.seat_of(player)
    if isinstance(request, Tap):
        if seat is None:
            raise Declined(NOT_SEATED)
        mode.check_move(room.state, request.move)
        _check_free_play(room.state, seat, request)
        await room.move(seat, request.move, request.seen, MadeBy.PERSON)
        await room.take_back(player)
    elif player is None or place_of(table, player) is Place.WATCHING:
        raise Declined(NOT_SEATED)
    elif action := mode.actions.get(request.name.partition(":")[0]):
        await room.act(action, player, request.name.partition(":")[2])
    else:
        await _act(room, player, request)


def _check_free_play(state: TableState, seat: Seat, tap: Tap) -> None:
    if tap.move == CLOSE:  # or a dealer could cut short the moment for a Qayd
        raise Declined(_("The table closes the hand by itself."))
    is_free = state.table.rules.free_play and state.has_hand_in_play
    if is_free and tap.ahead and tap.move not in state.hand.clean(seat):
        raise Declined(_("That card was not played for you. Tap the one that you want."))


async def _act(room: Room, player: int, action: Action) -> None:
    match action.name.split(":"):
        case ["start"]:
            await room.take_back(player)
            await room.act(matches.start, player, room.away)
        case ["change-set-up"]:
            await room.act(rematches.change_set_up, player, room.away)
        case ["stand-aside"] if place_of(room.state.table, player) is Place.NEXT_DEAL:
            await room.act(seating.leave, player)
        case ["set-up"]:
            await room.act(setup.set_up, player, _choices(action.fields))
        case ["speed" | "level" as what, choice]:
            await room.act(setup.adjust_alone, player, what, choice)
        case ["swap", one, other] if one != other and {one, other} <= _SEATS:
            await room.act(hosting.swap, player, int(one), int(other))
        case ["remove" | "free" as how, number] if number in _SEATS:
            await room.act(hosting.remove, player, int(number), how == "remove")
        case ["allow" | "turn-away" as choice, knock] if re.fullmatch("[0-9]{1,18}", knock):
            await room.act(knocking.answer, player, int(knock), choice == "allow")
        case ["let-back"]:
            await room.act(hosting.let_back, player)
        case ["watching", "on" | "off" as choice]:
            await room.act(hosting.allow_watching, player, choice == "on")
        case ["newcomers", "on" | "off" as choice]:
            await room.act(hosting.allow_newcomers, player, choice == "on")
        case ["strangers", "on" | "off" as choice]:
            await room.act(hosting.allow_strangers, player, choice == "on")
        case ["pick"]:
            await room.act(picking.begin_picking, player)
        case ["stop-picking"]:
            await room.act(picking.stop_picking, player)
        case ["take-back"]:
            await room.take_back(player)
        case ["vote", Vote.NEXT]:
            await room.take_back(player)
            await room.say_ready(player)
        case ["vote", motion] if motion in list(Vote):
            await room.act(votes.vote, player, Vote(motion))
        case ["refuse", Vote.PAUSE | Vote.CONCEDE as motion]:
            await room.act(votes.refuse, player, Vote(motion))
        case _unknown:
            raise Declined(NOT_UNDERSTOOD)


def _choices(request: Request) -> Request:
    """htmx sends a row of checkboxes as a plain string when only one is ticked."""
    rows = {name: [request[name]] for name in ("classic", "majlis") if isinstance(request.get(name), str)}
    return request | rows
