"""Who is in a table's voice, on any process. None of it is stored: each caller says so again and again."""

from typing import NamedTuple

from engine.rules import Seat
from games.core.state import TableInfo

WATCHERS = range(4, 8)  # their numbers, after the seats'. Each phone sends its sound to every other
HEARTBEAT_SECONDS = 4.0
SILENT_FOR = 14.0  # seconds; a caller who has missed three heartbeats was on a process that has died


class Caller(NamedTuple):
    """One page's stay in voice. A reload or a new socket makes another, with new links."""

    since: float  # first, so that the latest caller is the greatest
    id: str
    player: int
    mic: bool = False
    ready: bool = False  # it is playing sound, and is linked to three others


class Roster:
    def __init__(self) -> None:
        self._heard: dict[str, tuple[Caller, float]] = {}

    def __bool__(self) -> bool:
        return bool(self._heard)

    def hear(self, caller: Caller, now: float) -> None:
        self._heard[caller.id] = (caller, now)

    def drop(self, caller_id: str) -> None:
        self._heard.pop(caller_id, None)

    def drop_silent(self, now: float) -> None:
        self._heard = {key: heard for key, heard in self._heard.items() if now - heard[1] < SILENT_FOR}

    def by_seat(self, table: TableInfo) -> dict[Seat, Caller]:
        """Those who hold a seat, and from 4 on the first members without one. Each by their latest tab."""
        latest = {caller.player: caller for caller in sorted(caller for caller, _at in self._heard.values())}
        seated = {
            seat: caller for caller in latest.values() if (seat := table.seat_of(caller.player)) is not None
        }
        beside = sorted(
            one for one in latest.values() if one not in seated.values() and table.talker(one.player)
        )
        return seated | dict(zip(WATCHERS, beside, strict=False))
