"""The figures on a player's profile."""

from itertools import accumulate
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts.models import Player

from .chart import Chart, draw
from .luck import HANDS, luck_of
from .models import DECIDED, Career, Outcome, Partnership, PlayerResult, Rating
from .ratings import rank_of

GAMES = ("sun", "hokm", "ashkal")
PROJECTS = ("sira", "50", "100", "400", "baloot")
BEST_PARTNERS = 5
CHARTED_MATCHES = 50


class Attempts(NamedTuple):
    made: int
    lost: int

    @property
    def total(self) -> int:
        return self.made + self.lost


def figures_of(player: Player, against_bots: bool) -> dict[str, object]:
    career = Career.objects.filter(player=player, against_bots__in=[against_bots]).first() or Career()

    def attempts(feat: str) -> Attempts:
        return Attempts(career.feats.get(f"{feat}:made", 0), career.feats.get(f"{feat}:lost", 0))

    return {
        "career": career,
        "buys": {game: attempts(game) for game in GAMES},
        "kaboots": attempts("kaboot"),
        "qayds": attempts("qayd"),
        "caught": career.feats.get("caught", 0),
        "projects": {kind: career.feats.get(kind, 0) for kind in PROJECTS},
        "hands_dealt": career.feats.get(HANDS, 0),
        "luck": luck_of(career.feats),
    }


def best_partners(player: Player, against_bots: bool) -> list[Partnership]:
    partners = Partnership.objects.filter(player=player, against_bots__in=[against_bots], wins__gt=0)
    return list(partners.order_by("-wins", "matches", "partner_id").select_related("partner")[:BEST_PARTNERS])


def partners_in(results: QuerySet[PlayerResult]) -> list[Partnership]:
    """For a visitor, who may see only some of the matches."""
    decided = results.filter(outcome__in=DECIDED, partner__isnull=False).values("partner")
    counted = decided.annotate(matches=Count("pk"), wins=Count("pk", filter=Q(outcome=Outcome.WON)))
    best = list(counted.filter(wins__gt=0).order_by("-wins", "matches", "partner_id")[:BEST_PARTNERS])
    people = Player.objects.in_bulk(row["partner"] for row in best)
    return [
        Partnership(**{**row, "partner": people[row["partner"]]}) for row in best if row["partner"] in people
    ]


def rating_figures_of(player: Player) -> dict[str, object]:
    rating = Rating.objects.filter(player=player).first()
    return {"rating": rating, "rank": rank_of(rating), "chart": _chart(rating)} if rating else {}


def _chart(rating: Rating) -> Chart:
    rated = PlayerResult.objects.filter(player=rating.pk, rating_change__isnull=False).order_by(
        "-settlement_id"
    )
    changes = rated.values_list("rating_change", flat=True)[:CHARTED_MATCHES]
    backwards = accumulate((-(change or 0) for change in changes), initial=rating.points)
    return draw(list(backwards)[::-1])
