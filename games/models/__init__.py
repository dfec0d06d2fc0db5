from .groups import Group, Member
from .leases import Lease
from .log import Hand, MadeBy, Match, Move, Participant
from .queue import Ticket
from .stats import DECIDED, PLACING_MATCHES, Career, Outcome, Partnership, Rating, Settlement, Showing
from .tables import Seat, Table

__all__ = [
    "DECIDED", "PLACING_MATCHES",
    "Career", "Group", "Hand", "Lease", "MadeBy", "Match", "Member", "Move", "Outcome", "Participant",
    "Partnership", "Rating", "Seat", "Settlement", "Showing", "Table", "Ticket",
]  # fmt: skip
