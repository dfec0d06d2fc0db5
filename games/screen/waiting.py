"""The table before its match starts, and as a newcomer finds it afterwards."""

from typing import NamedTuple

from games.core.places import Place
from games.core.state import Person
from games.tables.setup import CLOCKS

from .panel import Changes, Context, panel
from .scene import PLACES, Scene, person_at


class Chair(NamedTuple):
    place: str
    person: Person
    is_empty: bool
    is_free: bool  # for the viewer to take
    is_me: bool
    is_host: bool
    away: bool
    swap_with: int  # where the host's one tap moves them: opposite the host, or away from there


@panel("games/panels/waiting.html", Changes.EACH_HAND)
def waiting(scene: Scene) -> Context | None:
    if scene.play:
        return None
    table, host = scene.table, scene.table.seat_of(scene.table.host)
    partner, free = ((host or 0) + 2) % 4, scene.free_seats()
    chairs = tuple(
        Chair(
            PLACES[n],
            person_at(table.seats, n),
            s.player is None and not scene.started,
            n in free,
            n == scene.seat,
            n == host,
            s.player in scene.away or s.covered,
            (n + 1) % 4 if n == partner else partner,
        )
        for n, s in enumerate(table.seats)
    )
    return {
        "chairs": chairs,
        "free": bool(free),
        "has_empty_seat": any(chair.is_empty for chair in chairs),
        "is_anyone_away": any(chair.away for chair in chairs),
        "may_start": not scene.started and (scene.is_host or scene.may_start),
        "is_covered": scene.seat is not None and table.seats[scene.seat].covered,
        "started": scene.started,
        "seated": scene.seat is not None,
        "is_host": scene.is_host and not scene.started,
        "rules": table.rules,
        "clock": table.clock,
        "level": table.level,
        "clocks": CLOCKS,
        "public": table.public,
        "barred": scene.player in scene.table.barred,
    }


@panel("games/panels/onlooker.html", Changes.EACH_HAND)
def onlooker(scene: Scene) -> Context | None:
    """What a spectator has in place of cards."""
    if scene.play is None or scene.seat is not None:
        return None
    return {
        "sign_in_at": scene.table.slug if scene.player is None else "",
        "open_seats": tuple((n, scene.play.person((n + 2) % 4)) for n in scene.free_seats()),
        "free_play": scene.table.rules.free_play,
        "sits_next": scene.place is Place.NEXT_DEAL,
        "barred": scene.player in scene.table.barred,
    }
