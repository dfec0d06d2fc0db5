"""A cup runs by itself: `advance` does whatever is due, and is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from datetime import timedelta
from secrets import randbelow

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.core import online
from games.core.declined import Declined
from games.core.uptime import up_since
from games.models import Table
from games.tables.locking import locked_table
from games.tables.votes import end_pause

from . import ties
from .bracket import GO_ON, after_pools, pool_tables
from .draw import draw
from .locking import locked_cup, show_change
from .models import AT_A_TABLE, Cup, Deed, Entrant, Stage, State, Tie

FOR_ANOTHER_CUP = timedelta(minutes=45)
LONGEST_HOLD = timedelta(hours=24)
RENEW_PAUSE = timedelta(minutes=10)  # before a table's own limit would end it


@contextmanager
def changing(cup_id: int) -> Iterator[Cup]:
    """Shows the change to all, and does whatever it has made due."""
    with locked_cup(cup_id) as cup:
        yield cup
        show_change(cup)
        _advance(cup)


def advance(cup_id: int) -> None:
    with locked_cup(cup_id) as cup:
        _advance(cup)


def check_in(table_id: int, *seats: int) -> None:
    """A whole round checks in at once, so only the last at a table waits for the cups' lock."""
    called = Tie.objects.filter(table=table_id, state=State.CALLED)
    with locked_table(table_id) as table:
        if (tie := called.first()) is None:
            return
        called.update(checked_in=(there := sorted({*tie.checked_in, *seats})))
        people = table.seats.exclude(player=None)
        online.alert(people.filter(number__in=seats).values_list("player", flat=True))
        if people.exclude(number__in=there).exists():
            return
    with locked_cup(tie.cup_id) as cup:
        for tie in called.all():
            ties.follow(cup, tie)
            tie.save()
            show_change(cup)


def hold(cup: Cup) -> None:
    cup.held_at = timezone.now()
    cup.acts.create(deed=Deed.HELD)
    for tie in cup.ties.filter(state__in=AT_A_TABLE).exclude(table=None):
        assert tie.table_id
        with locked_table(tie.table_id) as table:
            if table.match and not table.match.finished_at:
                table.paused_at = cup.held_at


def resume(cup: Cup) -> None:
    cup.held_at, again = None, timezone.now() + ties.TO_CHECK_IN
    cup.acts.create(deed=Deed.RESUMED)
    for table_id in cup.ties.filter(state__in=AT_A_TABLE).exclude(table=None).values_list("table", flat=True):
        end_pause(table_id)
    cup.ties.filter(state=State.CALLED, deadline__lt=again).update(deadline=again)


def cancel(cup: Cup, deed: Deed = Deed.CANCELLED) -> None:
    cup.stage, cup.held_at = Stage.CANCELLED, None
    cup.acts.create(deed=deed)
    for tie in cup.ties.filter(state__in=AT_A_TABLE):
        ties.decide(tie, State.VOID, None)
        tie.save()


def _advance(cup: Cup) -> None:
    before = cup.stage, cup.held_at
    if cup.stage == Stage.OPEN and cup.starts_at and _is_time_to_start(cup):
        try:
            with transaction.atomic():
                draw(cup)
        except Declined:
            cancel(cup)
    if cup.held_at and timezone.now() > cup.held_at + LONGEST_HOLD:
        resume(cup)
    has_changed = cup.stage == Stage.RUNNING and _Ties(cup).move_on()
    if cup.held_at:
        _keep_paused(cup)
    if has_changed or before != (cup.stage, cup.held_at):
        show_change(cup)


def _is_time_to_start(cup: Cup) -> bool:
    """After downtime, people first get a while to enter."""
    assert cup.starts_at
    now, up = timezone.now(), up_since()
    return now >= (cup.starts_at if up <= cup.starts_at else up + ties.TO_CHECK_IN)


def _keep_paused(cup: Cup) -> None:
    now, tables = timezone.now(), Table.objects.filter(tie__cup=cup, tie__state__in=AT_A_TABLE)
    is_stale = Q(paused_at__lt=now - RENEW_PAUSE) | Q(active_at__lt=now - RENEW_PAUSE)
    for table_id in tables.filter(is_stale).values_list("pk", flat=True):
        with locked_table(table_id) as table:
            table.paused_at, table.active_at = table.paused_at and now, now


class _Ties:
    """One look at a running cup."""

    def __init__(self, cup: Cup) -> None:
        self.cup, self.all = cup, list(cup.ties.select_related("table__match", "sheet"))
        self.pairs = {pair.pk: pair for pair in cup.pairs.prefetch_related("entrants")}
        self.knockout = {(tie.round, tie.number): tie for tie in self.all if tie.pool is None}
        (self.first_round, _), (self.last_round, _) = min(self.knockout), max(self.knockout)
        self.out = {
            pk
            for pk, pair in self.pairs.items()
            if pair.is_withdrawn or not (pair.entrants.all() or pair.is_bots or cup.real_cards)
        }

    def move_on(self) -> bool:
        """Ties at tables come first, so that their pairs are free for the others."""
        has_changed = False
        for tie in sorted(self.all, key=lambda tie: tie.state == State.WAITING):
            before = copy(tie)
            if tie.state in AT_A_TABLE:
                ties.follow(self.cup, tie)
            if not tie.is_decided and self._has_sides(tie):
                self._settle_or_call(tie)
            if any(
                getattr(tie, name) != getattr(before, name) for name in ("state", "sides", "wins", "deadline")
            ):
                tie.save()
                has_changed = True
        if all(tie.is_decided for tie in self.all):
            self.cup.stage, self.cup.held_at = Stage.OVER, None
            self.cup.champion_id = self.knockout[self.last_round, 0].winner_id
        return has_changed

    def _has_sides(self, tie: Tie) -> bool:
        """Fills in whoever is known, and returns whether both are."""
        if tie.pool is not None or tie.state != State.WAITING:
            return True
        if tie.round > self.first_round:
            feeders = [
                self.knockout[tie.round - 1, (0 if tie.is_third else 2 * tie.number) + n] for n in (0, 1)
            ]
            tie.pair_0_id, tie.pair_1_id = (
                one.loser_id if tie.is_third else one.winner_id for one in feeders
            )
            return all(one.is_decided for one in feeders)
        in_pools = [one for one in self.all if one.pool is not None]
        if not all(one.is_decided for one in in_pools):
            return False
        opening = [one for one in self.knockout.values() if one.round == tie.round]
        if in_pools and not any(one.is_decided or any(one.sides) for one in opening):
            for one, sides in zip(opening, after_pools(self._best_of_pools(), len(opening)), strict=True):
                one.pair_0_id, one.pair_1_id = sides
                one.save()
        return True

    def _best_of_pools(self) -> list[list[int]]:
        tables = pool_tables(list(self.pairs.values()), self.all)
        return [[place.pair for place in table if place.pair not in self.out][:GO_ON] for table in tables]

    def _settle_or_call(self, tie: Tie) -> None:
        there = [team for team, pair in enumerate(tie.sides) if pair and pair not in self.out]
        if not there:
            ties.decide(tie, State.VOID, None)
        elif len(there) == 1:
            ties.decide(tie, State.WALKOVER if all(tie.sides) else State.BYE, there[0])
        elif tie.state == State.WAITING and self._is_due(tie):
            if all(self.pairs[pk].is_bots for pk in filter(None, tie.sides)):
                ties.decide(tie, State.LOT, randbelow(2))
            elif not any(other.state in AT_A_TABLE and {*other.sides} & {*tie.sides} for other in self.all):
                self._call_once_free(tie)
                return
        if tie.state == State.WAITING:
            tie.deadline = None

    def _call_once_free(self, tie: Tie) -> None:
        free = [team for team, pair in enumerate(tie.sides) if pair and not self._is_in_another_cup(pair)]
        if len(free) == 2:
            ties.call(self.cup, tie)
        elif tie.deadline is None:
            tie.deadline = timezone.now() + FOR_ANOTHER_CUP
        elif timezone.now() >= ties.walkover_at(tie, up_since()):
            ties.decide(tie, State.WALKOVER if free else State.VOID, free[0] if free else None)

    def _is_due(self, tie: Tie) -> bool:
        """No round comes before an earlier one's time."""
        times = [at for round_, at in self.cup.round_times.items() if int(round_) <= tie.round]
        return not self.cup.held_at and timezone.now().timestamp() >= max(times, default=0)

    def _is_in_another_cup(self, pair_id: int) -> bool:
        players = [one.player_id for one in self.pairs[pair_id].entrants.all()]
        elsewhere = Entrant.objects.filter(player__in=players).exclude(cup=self.cup).values("pair")
        theirs = Tie.objects.filter(Q(pair_0__in=elsewhere) | Q(pair_1__in=elsewhere), state__in=AT_A_TABLE)
        return theirs.exists()
