"""Counts again from the log: some players after a merge, or everything."""

from collections.abc import Iterable

from django.db.models import Count, F, Q

from games.models import (
    DECIDED,
    Career,
    Match,
    Outcome,
    Participant,
    Partnership,
    Rating,
    Settlement,
    Showing,
)

from .counting import count, count_finished, counting_alone
from .showings import read_showings


def recount_players(player_ids: Iterable[int]) -> None:
    """Call it once a guest's rows in the log have moved to an account. Ratings stay as they are."""
    players = set(player_ids)
    with counting_alone():
        for settlement in _changed_hands(players):
            _read_again(settlement)
        _recount_careers(players)
        _recount_partnerships(Q(player__in=players) | Q(partner__in=players))


def rebuild() -> int:
    """Makes every figure anew, in the order first counted, and returns how many matches there were."""
    with counting_alone():
        for model in (Showing, Career, Partnership, Rating):
            model.objects.all().delete()
        for settlement in Settlement.objects.select_related("match").order_by("pk").iterator():
            count(settlement)
        Match.objects.filter(settlement=None, counted=True).update(counted=False)
        count_finished()
        return Settlement.objects.count()


def _changed_hands(players: set[int]) -> list[Settlement]:
    """The matches whose showings no longer name the players that the log does."""
    gained = Participant.objects.filter(player__in=players).exclude(showing__player=F("player"))
    lost = Showing.objects.filter(player__in=players).exclude(participant__player=F("player"))
    matches = {*gained.values_list("match", flat=True), *lost.values_list("participant__match", flat=True)}
    return list(Settlement.objects.filter(match__in=matches).select_related("match"))


def _read_again(settlement: Settlement) -> None:
    changes = dict(settlement.showings.values_list("player", "rating_change"))
    showings = read_showings(settlement, list(settlement.match.participants.all()))
    for showing in showings:
        showing.rating_change = changes.get(showing.player_id)
    settlement.showings.all().delete()
    Showing.objects.bulk_create(showings)


def _recount_careers(players: set[int]) -> None:
    careers: dict[tuple[int, bool], Career] = {}
    for showing in Showing.objects.filter(player__in=players).order_by("settlement_id"):
        key = showing.player_id, showing.against_bots
        careers.setdefault(key, Career(player_id=key[0], against_bots=key[1])).add(showing)
    Career.objects.filter(player__in=players).delete()
    Career.objects.bulk_create(careers.values())


def _recount_partnerships(naming: Q) -> None:
    totals = (
        Showing.objects.filter(naming, partner__isnull=False, outcome__in=DECIDED)
        .values("player_id", "against_bots", "partner_id")
        .annotate(matches=Count("pk"), wins=Count("pk", filter=Q(outcome=Outcome.WON)))
    )
    Partnership.objects.filter(naming).delete()
    Partnership.objects.bulk_create(Partnership(**total) for total in totals)
