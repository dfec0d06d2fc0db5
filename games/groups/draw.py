"""Drawing partners (دق الولد): cards are turned round the table, and the first two with a Jack are a pair."""

import time
from collections import Counter
from itertools import cycle
from random import SystemRandom
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from engine.rules import DECK, SEATS, Card, Seat, partner_of
from games.core.days import start_of, today
from games.core.declined import Declined
from games.models import Participant, Table
from games.tables.locking import give_seat, locked_table, require_host

from .models import GroupTable

MOST_CARDS = 12  # so that it fits a phone; table.css turns as many
A_CARD, AT_THE_END = 0.45, 2.5  # seconds
_random = SystemRandom()


class Draw(NamedTuple):
    cards: str  # the first is seat 0's
    pair: tuple[Seat, Seat]
    players: tuple[int | None, ...]  # by seat, as they sat
    ends_at: float


def draw_at(row: GroupTable) -> Draw | None:
    if row.draw is None:
        return None
    cards, (one, other), players, ends_at = row.draw
    return Draw(cards, (one, other), tuple(players), ends_at)


def begin_draw(table_id: int, player_id: int | None, argument: str = "") -> None:
    with locked_table(table_id) as table:
        require_host(table, player_id)
        if table.match_id:
            raise Declined(_("Seats can be changed only before the match starts."))
        if table.at_group.draw is None:
            players = tuple(table.seats.values_list("player", flat=True))
            cards, pair = turn_cards(_freshest(table, players))
            ends_at = time.time() + (A_CARD * len(cards) + AT_THE_END) * settings.BALOOT_PACE
            GroupTable.objects.filter(table=table).update(draw=Draw(" ".join(cards), pair, players, ends_at))


def end_draw(table_id: int) -> None:
    with locked_table(table_id) as table:
        seat_as_drawn(table)


def seat_as_drawn(table: Table) -> None:
    """A draw is void if someone has come or gone meanwhile."""
    row, seats = GroupTable.objects.get(table=table), list(table.seats.all())
    if (draw := draw_at(row)) is None:
        return
    GroupTable.objects.filter(table=table).update(draw=None)
    mover, opposite = seats[draw.pair[1]], seats[partner_of(draw.pair[0])]
    if draw.players == tuple(seat.player_id for seat in seats) and mover != opposite and not table.match_id:
        one, other = ((seat.player_id, seat.taken_at) for seat in (mover, opposite))
        give_seat(mover, None)  # for a moment, since nobody may hold two seats
        give_seat(opposite, *one)
        give_seat(mover, *other)


def turn_cards(wanted: set[Seat]) -> tuple[list[Card], tuple[Seat, Seat]]:
    """Shuffles until the Jacks soon fall so that seat 0's partner is one of those wanted."""
    while True:
        cards, jacks = _random.sample(DECK, MOST_CARDS), list[Seat]()
        for count, (seat, card) in enumerate(zip(cycle(SEATS), cards), 1):
            jacks += [seat] * (card[0] == "J" and seat not in jacks)
            if len(jacks) == 2:
                with_first = set(jacks) if 0 in jacks else set(SEATS).difference(jacks)
                if max(with_first) in wanted:
                    return cards[:count], (jacks[0], jacks[1])
                break


def _freshest(table: Table, players: tuple[int | None, ...]) -> set[Seat]:
    """The partners for seat 0 that repeat the fewest of this evening's pairs."""
    tonight = table.at_group.group.matches.filter(played_at__gte=start_of(today())).values("match")
    seated = {
        (match, seat): who
        for match, seat, who in Participant.objects.filter(match__in=tonight).values_list(
            "match", "seat", "player"
        )
    }
    pairs = Counter[tuple[int | None, int | None]](
        (who, seated.get((match, partner_of(seat)))) for (match, seat), who in seated.items()
    )

    def repeats(partner: Seat) -> int:
        teams = (0, partner), tuple(set(SEATS) - {0, partner})
        return sum(
            pairs[players[one], players[other]] + pairs[players[other], players[one]] for one, other in teams
        )

    return {seat for seat in SEATS[1:] if repeats(seat) == min(map(repeats, SEATS[1:]))}
