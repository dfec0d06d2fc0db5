"""Whose turn it is to sit, and in whose place. Nothing here touches the database."""

from collections.abc import Container, Sequence

from engine.rules import SEATS, Seat, Team, partner_of, team_of
from games.core.state import SeatInfo, Waiter


def making_way(occupants: Sequence[SeatInfo], staying: Team | None, away: Container[int | None]) -> list[int]:
    """The seats that can be given up: bots' first, then absent people's, then the longest held."""
    here = [one.in_person and one.player not in away for one in occupants]
    seats = [n for n in SEATS if not (here[n] and team_of(n) == staying)]
    return sorted(seats, key=lambda n: (occupants[n].player is not None, here[n], occupants[n].taken_at))


def parties(line: Sequence[Waiter]) -> list[tuple[int, ...]]:
    """Two who want each other are one party, at the later one's place, so that neither jumps the line."""
    wants, found, passed = {one.player: one.wants for one in line}, list[tuple[int, ...]](), set()
    for one in line:
        if one.wants is None or wants.get(one.wants) != one.player:
            found.append((one.player,))
        elif one.wants in passed:
            found.append((one.wants, one.player))
        passed.add(one.player)
    return found


def allot(line: Sequence[Waiter], seats: Sequence[Seat]) -> dict[Seat, int]:
    """Gives out seats in order. A pair needs both of one team's, and otherwise keeps its place."""
    free, taken = list(seats), {}
    for party in parties(line):
        fits = [(seat, partner_of(seat))[: len(party)] for seat in free]
        for seat, player in zip(
            next((fit for fit in fits if set(fit) <= set(free)), ()), party, strict=False
        ):
            taken[seat] = player
            free.remove(seat)
    return taken


def next_four(line: Sequence[Waiter]) -> dict[Seat, int]:
    """For a new table, or nobody. Three singles make way for a pair, if that is what it takes."""
    in_order, seats = parties(line), (0, 2, 1, 3)
    for skipped in (None, *reversed([party for party in in_order if len(party) == 1][:3])):
        chosen: list[tuple[int, ...]] = []
        for party in in_order:
            if party != skipped and sum(map(len, (*chosen, party))) <= len(seats):
                chosen.append(party)
        players = [player for party in sorted(chosen, key=len, reverse=True) for player in party]
        if len(players) == len(seats):
            return dict(zip(seats, players, strict=True))
    return {}
