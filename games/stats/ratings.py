"""The team rating: openskill's Plackett-Luce model, shown on a scale like that of chess."""

from collections.abc import Sequence

from django.db.models import QuerySet
from openskill.models import PlackettLuce

from engine.rules import SEATS, Seat, partner_of

from .models import DECIDED, PLACING_MATCHES, Outcome, PlayerResult, Rating, Settlement

UNRATED = 1500
POINTS_A_MU = 25  # a gap between teams then means about the odds that it does in chess

_MODEL = PlackettLuce()

Skill = Sequence[float]  # mu and sigma


def rating_of(player_id: int) -> int:
    points = Rating.objects.filter(player=player_id).values_list("points", flat=True).first()
    return UNRATED if points is None else points


def ranked() -> QuerySet[Rating]:
    return Rating.objects.filter(matches__gte=PLACING_MATCHES).order_by("-points", "player_id")


def rank_of(rating: Rating) -> int | None:
    """Players level on points share a rank."""
    if rating.matches < PLACING_MATCHES:
        return None
    return ranked().filter(points__gt=rating.points).count() + 1


def places(ratings: Sequence[Rating], start: int) -> list[tuple[int | None, Rating]]:
    """The ranks of a run of `ranked()` from position `start`, which may be in the middle of a tie."""
    ranks = {first.points: rank_of(first) for first in ratings[:1]}
    return [(ranks.setdefault(one.points, position), one) for position, one in enumerate(ratings, start)]


def rate(settlement: Settlement, results: Sequence[PlayerResult]) -> None:
    """Moves the players' ratings, and notes the moves on their results, which are still to be saved."""
    stored = Rating.objects.in_bulk([result.player_id for result in results])
    ratings = {s.participant.seat: stored.get(s.player_id) or _unrated(s.player_id) for s in results}
    remembered = settlement.skills or [(_MODEL.mu, _MODEL.sigma)] * len(SEATS)
    settlement.skills = [
        (ratings[seat].mu, ratings[seat].sigma) if seat in ratings else remembered[seat] for seat in SEATS
    ]
    settlement.save(update_fields=["skills"])

    moved = []
    for result in results:
        if result.outcome in DECIDED:
            seat = result.participant.seat
            rating = ratings[seat]
            won = result.outcome == Outcome.WON
            mu, sigma = _after(settlement.skills, seat, won=won)
            share = settlement.weight or (0 if won else 1)  # giving up at once must not be free
            rating.mu = share * mu + (1 - share) * rating.mu
            rating.sigma = share * sigma + (1 - share) * rating.sigma
            points = UNRATED + round(POINTS_A_MU * (rating.mu - _MODEL.mu))
            result.rating_change, rating.points = points - rating.points, points
            rating.matches += settlement.weight > 0
            moved.append(rating)
    figures = ["mu", "sigma", "points", "matches"]
    Rating.objects.bulk_create(moved, update_conflicts=True, unique_fields=["player"], update_fields=figures)


def _unrated(player_id: int) -> Rating:
    return Rating(player_id=player_id, mu=_MODEL.mu, sigma=_MODEL.sigma, points=UNRATED)


def _after(skills: Sequence[Skill], seat: Seat, *, won: bool) -> tuple[float, float]:
    """Each seat is rated by its own outcome, since a leaver loses a match that the partner may win."""
    rival = (seat + 1) % 4
    teams = [
        [_MODEL.rating(skills[s][0], skills[s][1]) for s in (one, partner_of(one))] for one in (seat, rival)
    ]
    after = _MODEL.rate(teams, ranks=[0, 1] if won else [1, 0])[0][0]
    return after.mu, after.sigma
