"""Filing a report, keeping its chat, and closing it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player, User
from games.chat.models import Message

from .models import Act, Entry, Line, Report, Sanction
from .occasions import Occasion, sharing_chat
from .sanctioning import impose, locked

LINES_BEFORE = 100
LINES_AFTER = 30
TIME_AFTER = timedelta(minutes=10)


@transaction.atomic
def file_report(reporter: Player, player: Player, offence: str, note: str, about: Occasion | None) -> Report:
    report = Report.objects.create(
        reporter=reporter,
        player=player,
        name=player.name,
        offence=offence,
        note=note,
        table=about.table if about else None,
        match=about.match if about else None,
    )
    said = _chat_of(report).order_by("-pk")
    # The player's own lines apart, so that others' talk cannot crowd them out.
    _copy(report, [*said[:LINES_BEFORE], *said.filter(player=player)[:LINES_BEFORE]])
    return report


def keep_later_chat(report: Report) -> None:
    """What was said just after the filing. It is copied when a moderator looks, if the chat still has it."""
    soon_after = (report.filed_at, report.filed_at + TIME_AFTER)
    _copy(report, list(_chat_of(report).filter(said_at__range=soon_after).order_by("pk")[:LINES_AFTER]))


@transaction.atomic
def decide(
    moderator: User, report: Report, sanction: Sanction | None, new_name: str, others: QuerySet[Report]
) -> bool:
    """Closes a report, and `others` with it. With no sanction, dismisses them. False if it was closed."""
    locked(report.player_id)  # one moderator at a time
    outcome = sanction.kind if sanction else Act.DISMISS
    if not Report.objects.filter(pk=report.pk, outcome="").update(outcome=outcome):
        return False
    if sanction:
        sanction.report = report
        impose(moderator, sanction, new_name)
    else:
        Entry.note(moderator, outcome, player=report.player, report=report)
    for other in others.filter(outcome=""):
        other.outcome = outcome
        other.save(update_fields=["outcome"])
        Entry.note(moderator, outcome, player=report.player, report=other, sanction=sanction)
    return True


def _chat_of(report: Report) -> QuerySet[Message]:
    # `__in`, because a plain None would match the chat of every table that has closed.
    return Message.objects.filter(Q(table__in=sharing_chat(report.table)) | Q(match__in=[report.match_id]))


def _copy(report: Report, messages: list[Message]) -> None:
    Line.objects.bulk_create(
        [
            Line(
                report=report,
                message=said.pk,
                player_id=said.player_id,
                phrase=said.phrase,
                text=said.text,
                said_at=said.said_at,
            )
            for said in messages
        ],
        ignore_conflicts=True,
    )
