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


def waiting_room(scene: Scene) -> Facts | None:
    if scene.play:
        return None
    table, host = scene.table, scene.table.seat_of(scene.table.host)
    chairs = tuple(
        Chair(PLACES[n], person_at(table, n), s.open, n == scene.seat, n == host, scene.away[n])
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
        "clocks": CLOCKS,
    }
