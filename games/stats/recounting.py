"""Counts again from the log: some players after a merge, or everything."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, Q

from games.core.locks import RESULTS, lock
from games.models import Match, Participant

from .counting import count, count_finished
from .models import DECIDED, Career, Outcome, Partnership, PlayerResult, Rating, Settlement
from .results import read_results


def recount_players(player_ids: Iterable[int]) -> None:
    """Call it once a guest's rows in the log have moved to an account. Ratings stay as they are."""
    players = set(player_ids)
    with transaction.atomic():
        lock(RESULTS)
        for settlement in _changed_hands(players):
            players |= _read_again(settlement)
        _recount_careers(players)
        _recount_partnerships(Q(player__in=players) | Q(partner__in=players))


def rebuild() -> int:
    """Makes every figure anew, in the order first counted, and returns how many matches there were."""
    with transaction.atomic():
        lock(RESULTS)
        for model in (PlayerResult, Career, Partnership, Rating):
            model.objects.all().delete()
        for settlement in Settlement.objects.select_related("match").order_by("pk").iterator():
            count(settlement)
        Match.objects.filter(settlement=None, counted=True).update(counted=False)
    count_finished()
    return Settlement.objects.count()


def _changed_hands(players: set[int]) -> list[Settlement]:
    """The matches in which the log and the results differ on when these players sat. The rest can stay."""
    stint = ("player", "first_seq", "left_at_seq")
    logged = set(Participant.objects.filter(player__in=players).values_list("match", "pk", *stint))
    shown = set(
        PlayerResult.objects.filter(player__in=players).values_list(
            "settlement__match", "participant", *stint
        )
    )
    matches = {row[0] for row in logged ^ shown}
    return list(Settlement.objects.filter(match__in=matches).select_related("match"))


def _read_again(settlement: Settlement) -> set[int]:
    """Returns the players whose outcome is now another."""
    before = {old.player_id: old for old in settlement.results.all()}
    results = read_results(settlement, list(settlement.match.participants.all()))
    kept = [(before[new.player_id], new) for new in results if new.player_id in before]
    for old, new in kept:
        new.rating_change = old.rating_change
    settlement.results.all().delete()
    PlayerResult.objects.bulk_create(results)
    return {new.player_id for old, new in kept if new.outcome != old.outcome}


def _recount_careers(players: set[int]) -> None:
    careers: dict[tuple[int, bool], Career] = {}
    for result in PlayerResult.objects.filter(player__in=players).order_by("settlement_id"):
        key = result.player_id, result.against_bots
        careers.setdefault(key, Career(player_id=key[0], against_bots=key[1])).add(result)
    Career.objects.filter(player__in=players).delete()
    Career.objects.bulk_create(careers.values())


def _recount_partnerships(naming: Q) -> None:
    totals = (
        PlayerResult.objects.filter(naming, partner__isnull=False, outcome__in=DECIDED)
        .values("player_id", "against_bots", "partner_id")
        .annotate(matches=Count("pk"), wins=Count("pk", filter=Q(outcome=Outcome.WON)))
    )
    Partnership.objects.filter(naming).delete()
    Partnership.objects.bulk_create(Partnership(**total) for total in totals)
