from .chat import Message
from .fair import NextSecret, Shuffle, Stage
from .groups import Group, Member
from .leases import Lease
from .log import Hand, MadeBy, Match, Move, Participant, Practice
from .queue import Ticket
from .review import Retry, Review
from .stats import DECIDED, PLACING_MATCHES, Career, Outcome, Partnership, Rating, Settlement, Showing
from .tables import Knock, Seat, Table

__all__ = [
    "DECIDED", "PLACING_MATCHES",
    "Career", "Group", "Hand", "Knock", "Lease", "MadeBy", "Match", "Member", "Message", "Move", "NextSecret",
    "Outcome", "Participant", "Partnership", "Practice", "Rating", "Retry", "Review", "Seat", "Settlement",
    "Showing", "Shuffle", "Stage", "Table", "Ticket",
]  # fmt: skip
