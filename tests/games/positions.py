"""Deals that the tests of the live game share. Seat 3 deals, so seat 0 speaks and leads first."""

from games.models import Hand, Match, Move, Seat, Table
from tests.engine.support import deck_for
from tests.support.tables import play_until, started_table

EVERYONE = (0, 1, 2, 3)

#: Seat 0 wins with any lead, until its last three cards.
ORDINARY = deck_for(3, "JD", 0, {0: "AS TS AH 7C 8D JD QC 9H", 1: "KS 7S AC TC 9D"})
#: Seat 2 may call Kawesh.
WEAK = deck_for(3, "JD", 0, {0: "AS TS AH 7C 8D", 1: "KS", 2: "7S 8S 9H 8C 9C", 3: "AC"})
#: In Sun, seat 0 is sure of every trick.
UNBEATABLE = deck_for(3, "TC", 0, {0: "AS TS AH TH AD TD AC TC"})

ALL_PASS = ", ".join(f"{seat} pass" for seat in EVERYONE * 2)


def table_of_four(moves="", deck=ORDINARY, **options):
    return started_table(EVERYONE, deck=deck, moves=moves, **options)


def to_the_last_trick(table):
    return play_until(table, lambda state: len(state.hand.tricks) == 7)


def stored_moves(table):
    """As `play` reads them: "0 hokm, 1 pass"."""
    return ", ".join(f"{move.seat} {move.token}" for move in Move.objects.filter(match__table=table))


def everything_stored():
    rows = [
        row for model in (Table, Seat, Match, Hand, Move) for row in model.objects.order_by("pk").values()
    ]
    return [row | {"active_at": None} for row in rows]  # that one changes by just being there


def names_at(table):
    """By seat, with None for a bot or an empty seat."""
    return list(table.seats.values_list("player__name", flat=True))
