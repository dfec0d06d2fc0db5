"""Every change to a sheet. Each is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from engine.rules import Match, Pair, Result, Rules
from games.core.announce import publish
from games.core.declined import Declined
from games.core.stored import dump_result, dump_rules, load_rules

from .models import Chair, Line, Sheet, SheetMatch

MOST_LINES = 1000
#: Sent with `sheet_id` after the commit.
sheet_changed = Signal()


def followers_of(slug: str) -> str:
    return f"sheet.{slug}"


def new_sheet(keeper_id: int | None, rules: Rules, **fields: object) -> Sheet:
    sheet = Sheet.objects.create(keeper_id=keeper_id, rules=dump_rules(rules), **fields)
    sheet.matches.create()
    return sheet


def may_write(sheet: Sheet, player: Player | None) -> bool:
    return player is not None and (
        sheet.keeper_id == player.pk or sheet.writers.filter(pk=player.pk).exists()
    )


def lines_of(sheet: Sheet) -> QuerySet[Line]:
    return Line.objects.filter(match__sheet=sheet, is_undone=False)


def score_of(match: SheetMatch) -> Pair:
    lines = [line for line in match.lines.all() if not line.is_undone]
    return sum(line.us for line in lines), sum(line.them for line in lines)


def score_before_next(sheet: Sheet) -> Pair:
    match = sheet.matches.latest("pk")
    return score_of(match) if match.winner is None else (0, 0)


@contextmanager
def changing(sheet: Sheet) -> Iterator[Sheet]:
    with transaction.atomic():
        sheet = Sheet.objects.select_for_update().get(pk=sheet.pk)
        yield sheet
        _find_winners(sheet)
        sheet.changed_at = timezone.now()
        sheet.save()
        transaction.on_commit(lambda: sheet_changed.send(None, sheet_id=sheet.pk), robust=True)
        publish(followers_of(sheet.slug), "sheet")


def add_hand(sheet: Sheet, key: str, points: Pair, result: Result | None = None) -> None:
    """After a match that is won, it begins the next."""
    with changing(sheet) as sheet:
        written = Line.objects.filter(match__sheet=sheet)
        if written.filter(key=key).exists():
            return
        if written.count() >= MOST_LINES:
            raise Declined(_("This sheet is full. Start a new one."))
        _open_match(sheet).lines.create(
            key=key, us=points[0], them=points[1], result=result and dump_result(result)
        )


def undo(sheet: Sheet, key: str) -> None:
    with changing(sheet) as sheet:
        lines_of(sheet).filter(key=key).update(is_undone=True)


def correct(sheet: Sheet, key: str, points: Pair) -> None:
    with changing(sheet) as sheet:
        changed = lines_of(sheet).filter(key=key).exclude(us=points[0], them=points[1])
        changed.update(us=points[0], them=points[1], result=None)


def set_dealer(sheet: Sheet, seat: int) -> None:
    with changing(sheet) as sheet:
        sheet.first_dealer = (seat - lines_of(sheet).count()) % 4


def seat_players(sheet: Sheet, players: list[int]) -> None:
    """From the match in play on."""
    with changing(sheet) as sheet:
        latest = sheet.matches.latest("pk")
        match = _open_match(sheet) if latest.chairs.exists() else latest
        match.chairs.all().delete()
        Chair.objects.bulk_create(Chair(match=match, seat=n, player_id=pk) for n, pk in enumerate(players))


def _find_winners(sheet: Sheet) -> None:
    matches = list(sheet.matches.prefetch_related("lines"))
    for match in matches:
        if match.winner != (winner := Match(load_rules(sheet.rules), score_of(match)).winner):
            match.winner = winner
            match.save()
    if [match.winner for match in matches[-2:]] == [None, None]:  # only a slip had ended the one before
        matches[-1].lines.update(match=matches[-2])
        matches[-1].delete()
        _find_winners(sheet)


def _open_match(sheet: Sheet) -> SheetMatch:
    latest = sheet.matches.latest("pk")
    if latest.winner is None:
        return latest
    match = sheet.matches.create()
    Chair.objects.bulk_create(
        Chair(match=match, seat=chair.seat, player_id=chair.player_id) for chair in latest.chairs.all()
    )
    return match
