from .fair import NextSecret, Shuffle, Stage
from .jobs import Job, Uptime
from .log import Hand, MadeBy, Match, Move, Participant
from .tables import Knock, Seat, Table

__all__ = [
    "Hand", "Job", "Knock", "MadeBy", "Match", "Move", "NextSecret", "Participant", "Seat", "Shuffle",
    "Stage", "Table", "Uptime",
]  # fmt: skip
