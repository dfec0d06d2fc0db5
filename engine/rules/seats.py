"""Seats 0 to 3 in order of play. Seats 0 and 2 are team 0; seats 1 and 3 are team 1."""

Seat = int
Team = int
Pair = tuple[int, int]  # a figure for each team

SEATS: tuple[Seat, ...] = (0, 1, 2, 3)


def team_of(seat: Seat) -> Team:
    return seat % 2


def partner_of(seat: Seat) -> Seat:
    return (seat + 2) % 4


def seats_after(seat: Seat) -> tuple[Seat, ...]:
    """All four seats, from the next one round to `seat` itself. After the dealer: first to fourth."""
    return SEATS[seat + 1 :] + SEATS[: seat + 1]


def by_team(team: Team, theirs: int, others: int) -> Pair:
    return (theirs, others) if team == 0 else (others, theirs)
