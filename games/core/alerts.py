"""What calls a player from whatever page they have open, such as an invitation."""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Button(NamedTuple):
    label: str
    address: str  # which it posts to
    hook: str


class Alert(NamedTuple):
    text: str
    accept: Button | None  # with none, it is only a reminder
    dismiss: Button | None


Source = Callable[[int], Iterable[Alert]]
sources: list[Source] = []


def register_alerts(source: Source) -> Source:
    """It takes a player's id, and must only read. Call `online.alert` when it has something new."""
    sources.append(source)
    return source


def alert_for(player_id: int) -> Alert | None:
    """One at a time, and first any that asks for an answer."""
    alerts = [alert for source in sources for alert in source(player_id)]
    return min(alerts, key=lambda alert: alert.accept is None, default=None)
