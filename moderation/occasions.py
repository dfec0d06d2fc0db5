"""Where two players have met, so that a report carries the chat that its reporter means."""

from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.chat.models import Message
from games.core.modes import mode_of
from games.models import Match, Table

MOST_OFFERED = 3
LINES_READ, LINES_SHOWN = 100, 6


class Occasion(NamedTuple):
    table: Table | None
    match: Match | None
    said: list[Message]  # the last of what the reporter could read of the other's words

    @property
    def key(self) -> str:
        return self.match.slug if self.match else self.table.slug if self.table else ""


def occasions(reporter: Player | None, player: Player, table: Table | None, slug: str) -> list[Occasion]:
    """This table, or the match with this slug, or else their latest meetings, the newest first."""
    if table:
        return [_at_table(reporter, player, table)]
    if reporter is None:
        return []
    together = Match.objects.filter(participants__player=reporter).filter(participants__player=player)
    latest = list(together.filter(slug=slug)[:1] or together.distinct().order_by("-pk")[:MOST_OFFERED])
    found = [_in_match(reporter, player, match) for match in latest]
    waiting = Table.objects.filter(match=None, seats__player=reporter).filter(seats__player=player)
    if not slug and (table := waiting.order_by("changed_at").last()):
        is_newest = not latest or table.changed_at > latest[0].started_at
        found.insert(0 if is_newest else len(found), _at_table(reporter, player, table))
    return found


def sharing_chat(table: Table | None) -> list[int]:
    return [table.pk, *mode_of(table).tables_beside(table)] if table else []


def _at_table(reporter: Player | None, player: Player, table: Table) -> Occasion:
    return Occasion(
        table, table.match, _heard(reporter, player.messages.filter(table__in=sharing_chat(table)))
    )


def _in_match(reporter: Player, player: Player, match: Match) -> Occasion:
    is_latest = match.table is not None and match.table.match_id in (match.pk, None)
    said = _heard(reporter, player.messages.filter(match=match))
    return Occasion(match.table if is_latest else None, match, said)


def _heard(reporter: Player | None, said: QuerySet[Message]) -> list[Message]:
    heard = [one for one in said.order_by("-pk")[:LINES_READ] if reporter and reporter.pk in one.heard_by]
    return heard[:LINES_SHOWN][::-1]
