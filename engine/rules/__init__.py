"""The rules of Baloot: pure, immutable, and built on the standard library alone."""

from .calls import Call, Calls, Question
from .cards import DECK, Card, Suit
from .contract import Contract
from .hand import Hand, Move, is_out_of_turn
from .match import Match
from .presets import CLASSIC, HOUSE_OPTIONS, MAJLIS, PRESETS, Rules, changed_options, house_rules
from .refusal import Reason, Refusal
from .sawa import sawa_leads, sawa_moves
from .scoring import Qayd, Result, Takings, score_hand
from .seats import SEATS, Pair, Seat, Team, partner_of, team_of
from .tricks import Trick
from .view import SeatView, public_view, seat_view

__all__ = [
    "CLASSIC", "DECK", "HOUSE_OPTIONS", "MAJLIS", "PRESETS", "SEATS",
    "Call", "Calls", "Card", "Contract", "Hand", "Match", "Move", "Pair", "Qayd", "Question", "Reason",
    "Refusal", "Result", "Rules", "Seat", "SeatView", "Suit", "Takings", "Team", "Trick",
    "changed_options", "house_rules", "is_out_of_turn", "partner_of", "public_view", "sawa_leads",
    "sawa_moves", "score_hand", "seat_view", "team_of",
]  # fmt: skip
