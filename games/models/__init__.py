from .groups import Group, Member
from .leases import Lease
from .log import Hand, MadeBy, Match, Move, Participant
from .queue import Ticket
from .tables import Seat, Table

__all__ = [
    "Group", "Hand", "Lease", "MadeBy", "Match", "Member", "Move", "Participant", "Seat", "Table", "Ticket",
]  # fmt: skip
