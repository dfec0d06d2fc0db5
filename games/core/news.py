"""Every message that passes between processes. Each may be lost on the way."""

from dataclasses import dataclass
from typing import Any

Body = dict[str, Any]  # a topic's own message


@dataclass(frozen=True)
class News:
    def encode(self, sender: str) -> dict[str, Any]:
        return {"type": type(self).__name__, "sender": sender, "fields": vars(self)}

    @staticmethod
    def decode(message: dict[str, Any]) -> "News":
        return _KINDS[message["type"]](**message["fields"])


@dataclass(frozen=True)
class Probe(News):
    """Only finds out whether the channel layer answers."""


@dataclass(frozen=True)
class Changed(News):
    """An action has changed the table."""

    version: int


@dataclass(frozen=True)
class ChangedBeside(News):
    """An action has changed a table that shares this one's line."""


@dataclass(frozen=True)
class Moved(News):
    hand_id: int
    answering: list[int]  # the `Position` before these moves
    moves: list[list[Any]]  # each a `LoggedMove`
    at: float


@dataclass(frozen=True)
class Heartbeat(News):
    """Who is connected to one room, and how far it has got, so that lost news is noticed."""

    players: list[int]
    version: int
    position: list[int]
    timed_from: float


@dataclass(frozen=True)
class Ready(News):
    """A player is done with a hand's score sheet."""

    hand_id: int
    player: int


@dataclass(frozen=True)
class Delayed(News):
    """A process has kept people waiting."""


@dataclass(frozen=True)
class SessionsChanged(News):
    """This player's sockets must read their cookies again."""

    player: int


@dataclass(frozen=True)
class Looking(News):
    """Who has a page in sight on one process, and the table at which each is playing."""

    process: str
    players: list[int]
    tables: list[int]


@dataclass(frozen=True)
class Alerted(News):
    """What is waiting for these players has changed."""

    players: list[int]


@dataclass(frozen=True)
class Notice(News):
    texts: dict[str, str]  # by language
    player: int | None  # none for everyone
    reload: bool


@dataclass(frozen=True)
class TopicNews(News):
    topic: str
    body: Body


_KINDS: dict[str, type[News]] = {kind.__name__: kind for kind in News.__subclasses__()}
