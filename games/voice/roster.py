"""Who is in a table's voice, on any process. None of it is stored: each caller says so again and again."""

from typing import NamedTuple

from engine.rules import Seat
from games.core.state import TableInfo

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
        """Only those who hold a seat now, each by the tab that joined last."""
        callers = sorted(caller for caller, _at in self._heard.values())
        return {seat: caller for caller in callers if (seat := table.seat_of(caller.player)) is not None}
