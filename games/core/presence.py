"""Who has a socket open at a table, on this process or any other. None of it is stored."""

import secrets
from collections.abc import Iterable

HEARTBEAT_SECONDS = 4
_SILENT_FOR = 2.5 * HEARTBEAT_SECONDS  # a room that has sent no heartbeat for this long has died


class Presence:
    def __init__(self, woke_at: float) -> None:
        #: When the table last woke. Nobody's time runs from earlier, so downtime is never a player's fault.
        self.woke_at = woke_at
        #: The same for the turn's clock, which a room that joins a running table takes from the others.
        self.timed_from = woke_at
        #: While the channel layer is down, there is no telling who is connected to other processes.
        self.cut_off = False
        #: This room's name among the table's rooms.
        self.name = secrets.token_hex(8)
        self._rooms: dict[str, tuple[frozenset[int], float]] = {}
        self._present: frozenset[int] = frozenset()
        self._left_at: dict[int, float] = {}
        self._came_at: dict[int, float] = {}

    def hear(self, room: str, players: Iterable[int], now: float) -> bool:
        """Notes who is connected to one room. Returns whether anyone came or went."""
        self._rooms[room] = (frozenset(players), now)
        self._rooms = {name: heard for name, heard in self._rooms.items() if now - heard[1] < _SILENT_FOR}
        before, self._present = self._present, frozenset().union(*(p for p, _ in self._rooms.values()))
        self._left_at |= dict.fromkeys(before - self._present, now)
        self._came_at = {player: self._came_at.get(player, now) for player in self._present}
        return before != self._present

    def wake(self, at: float) -> None:
        self.woke_at = self.timed_from = at
        self._left_at = {player: left for player, left in self._left_at.items() if left > at}

    @property
    def leads(self) -> bool:
        """Whether this room thinks for the bots, so that several processes do not all do the same work."""
        return self.cut_off or all(self.name <= room for room, heard in self._rooms.items() if heard[0])

    @property
    def has_other_rooms(self) -> bool:
        return any(room != self.name for room in self._rooms)

    def knows(self, room: str) -> bool:
        return room in self._rooms

    def is_here(self, player: int | None) -> bool:
        return player in self._present

    def here_since(self, player: int) -> float | None:
        return self._came_at.get(player)

    def has_any(self, players: Iterable[int | None]) -> bool:
        return not self._present.isdisjoint(players)

    def away_since(self, player: int | None) -> float | None:
        """None for someone who is here, for a bot, and for everyone while nothing can be known."""
        if player is None or player in self._present or not self._rooms or self.cut_off:
            return None
        return self._left_at.get(player, self.woke_at)
