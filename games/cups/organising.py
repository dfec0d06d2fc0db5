"""What an organiser may do. Each runs inside `running.changing`, and is shown to all."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.rules import Team
from games.core.declined import Declined
from games.scorekeeper.models import Sheet

from . import ties
from .bracket import depends_on
from .entering import FULL, HAS_BEGUN, drop
from .models import AT_A_TABLE, MOST_PAIRS, Cup, Deed, Entrant, Pair, Stage, State, Tie

TOO_LATE = _("The next match has begun, so this result stands.")


def award(cup: Cup, tie: Tie, team: Team) -> None:
    if not all(tie.sides) or cup.stage == Stage.CANCELLED:
        raise Declined(_("This match does not have both its pairs yet."))
    if tie.winner != team:
        undo_what_follows(cup, tie)
        ties.decide(tie, State.AWARDED, team)
        tie.save()
        cup.acts.create(deed=Deed.AWARDED, pair_id=tie.winner_id, round=tie.round)


def undo_what_follows(cup: Cup, tie: Tie) -> None:
    later = [other for other in cup.ties.all() if depends_on(other, tie)]
    if any(map(ties.has_begun, later)):
        raise Declined(TOO_LATE)
    for other in later:
        ties.send_back(other)
    cup.ties.filter(pk__in=[other.pk for other in later]).update(pair_0=None, pair_1=None)
    cup.stage, cup.champion = Stage.RUNNING, None


def free_pairs(cup: Cup, tie: Tie) -> None:
    """For a tie that has to go on after all. In a pool, its pairs may have been called again."""
    for other in cup.ties.filter(state__in=AT_A_TABLE).exclude(pk=tie.pk):
        if {*other.sides} & {*tie.sides}:
            if ties.has_begun(other):
                raise Declined(TOO_LATE)
            ties.send_back(other)


def give_time(cup: Cup, tie: Tie) -> None:
    if tie.state != State.CALLED or not tie.deadline:
        raise Declined(_("The table has moved on, so that no longer applies."))
    tie.deadline = max(tie.deadline, timezone.now()) + ties.TO_CHECK_IN
    tie.save(update_fields=["deadline"])
    cup.acts.create(deed=Deed.EXTENDED, pair_id=tie.pair_0_id, round=tie.round)


def time_round(cup: Cup, round_: int, at: datetime | None) -> None:
    """Ties that have begun go on, and those that were only called wait for it."""
    others = {key: time for key, time in cup.round_times.items() if key != str(round_)}
    if cup.round_times != (times := others | ({str(round_): at.timestamp()} if at else {})):
        cup.round_times = times
        cup.acts.create(deed=Deed.TIMED, round=round_)
        for tie in cup.ties.filter(round__gte=round_, state=State.CALLED) if at else ():
            ties.send_back(tie)


def replace(cup: Cup, pair: Pair, place: int, reserve: Entrant) -> None:
    """A pair that is called is given time for the newcomer to come."""
    own = [tie for tie in cup.ties.filter(state__in=AT_A_TABLE) if pair.pk in tie.sides]
    if any(tie.state == State.PLAYING for tie in own):
        raise Declined(_("Nobody can be replaced in the middle of a match."))
    if Tie.objects.filter(table__seats__player=reserve.player_id, state__in=AT_A_TABLE).exists():
        raise Declined(_("They are playing in another cup."))
    pair.entrants.filter(place=place).update(pair=None)
    reserve.pair, reserve.place = pair, place
    reserve.save()
    Pair.objects.filter(pk=pair.pk).update(is_bots=False)
    for tie in own:
        tie.checked_in = [seat for seat in tie.checked_in if seat != tie.seat_of(reserve)]
        tie.deadline = max(tie.deadline or timezone.now(), timezone.now() + ties.TO_CHECK_IN)
        ties.seat_pairs(tie)
        tie.save()
    cup.acts.create(deed=Deed.REPLACED, pair=pair)


def remove(cup: Cup, entrant: Entrant) -> None:
    if cup.stage != Stage.OPEN and entrant.pair_id:
        raise Declined(HAS_BEGUN)
    drop(cup, entrant)
    cup.acts.create(deed=Deed.REMOVED)


def name_pairs(cup: Cup, names: list[str]) -> None:
    """The whole list, in a cup with real cards."""
    if len(names) > MOST_PAIRS:
        raise Declined(FULL)
    cup.pairs.exclude(name="").delete()
    Pair.objects.bulk_create(Pair(cup=cup, name=name) for name in names)


def rename(cup: Cup, pair: Pair, name: str) -> None:
    """How a player is replaced in a cup with real cards. With no name, the pair withdraws."""
    if name != pair.name:
        Pair.objects.filter(pk=pair.pk).update(name=name or pair.name, is_withdrawn=not name)
        cup.acts.create(deed=Deed.REPLACED if name else Deed.REMOVED, pair=pair)
        name_sheets(cup)


def name_sheets(cup: Cup) -> None:
    for sheet_id, *names in cup.ties.exclude(sheet=None).values_list("sheet", "pair_0__name", "pair_1__name"):
        Sheet.objects.filter(pk=sheet_id).update(names=names if all(names) else [])
