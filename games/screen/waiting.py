"""The table before its match starts, and as a newcomer finds it afterwards."""

from typing import NamedTuple

from games.core.state import Person
from games.tables.setup import CLOCKS

from .panel import Changes, Context, panel
from .scene import PLACES, Scene, person_at


class Chair(NamedTuple):
    place: str
    person: Person
    open: bool
    is_me: bool
    is_host: bool
    away: bool
    swap_with: int  # where the host's one tap moves them: opposite the host, or away from there


@panel("games/panels/waiting.html", Changes.EACH_HAND)
def waiting(scene: Scene) -> Context | None:
    if scene.play:
        return None
    table, host = scene.table, scene.table.seat_of(scene.table.host)
    partner = ((host or 0) + 2) % 4
    chairs = tuple(
        Chair(
            PLACES[n],
            person_at(table.seats, n),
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
        "barred": scene.player in scene.table.barred,
    }


@panel("games/panels/onlooker.html", Changes.EACH_HAND)
def onlooker(scene: Scene) -> Context | None:
    """What a spectator has in place of cards."""
    if scene.play is None or scene.seat is not None:
        return None
    return {
        "sign_in_at": scene.table.slug if scene.player is None else "",
        "open_seats": tuple(n for n, occupant in enumerate(scene.table.seats) if occupant.open),
        "barred": scene.player in scene.table.barred,
    }
