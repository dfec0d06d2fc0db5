"""The table before its match starts, and as a newcomer finds it afterwards."""

from typing import NamedTuple

from games.tables.setup import CLOCKS

from .facts import Facts
from .scene import PLACES, Person, Scene, person_at


class Chair(NamedTuple):
    place: str
    person: Person
    open: bool
    is_me: bool
    is_host: bool
    away: bool
    swap_with: int  # where the host's one tap moves them: opposite the host, or away from there


def waiting_room(scene: Scene) -> Facts | None:
    if scene.play:
        return None
    table, host = scene.table, scene.table.seat_of(scene.table.host)
    partner = ((host or 0) + 2) % 4
    chairs = tuple(
        Chair(
            PLACES[n],
            person_at(table, n),
            s.open,
            n == scene.seat,
            n == host,
            scene.away[n],
            (n + 1) % 4 if n == partner else partner,
        )
        for n, s in enumerate(table.seats)
    )
    return {
        "chairs": chairs,
        "free": sum(chair.open for chair in chairs),
        "started": scene.started,
        "seated": scene.seat is not None,
        "is_host": scene.is_host,
        "rules": table.rules,
        "clock": table.clock,
        "level": table.level,
        "clocks": CLOCKS,
        "public": table.public,
        "any_barred": bool(table.barred),
        "group": table.group,
        **_newcomer(scene),
    }


def onlooker(scene: Scene) -> Facts | None:
    """What a spectator has in place of cards."""
    if scene.play is None or scene.seat is not None:
        return None
    return {
        "sign_in_at": scene.table.slug if scene.player is None else "",
        "open_seats": tuple(n for n, sitter in enumerate(scene.table.seats) if sitter.open),
        **_newcomer(scene),
    }


def _newcomer(scene: Scene) -> Facts:
    line = [waiter.player for waiter in scene.table.line]
    return {
        "barred": scene.player in scene.table.barred,
        "has_line": scene.table.group is not None,
        "line": tuple(waiter.name for waiter in scene.table.line),
        "place": line.index(scene.player) + 1 if scene.player in line else 0,
    }
