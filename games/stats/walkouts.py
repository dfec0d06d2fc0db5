"""Walking out on people met by quick match, again and again, delays the next quick match."""

from datetime import datetime, timedelta

from django.db.models import Count
from django.utils import timezone

from games.models import Match, Participant

from .models import PlayerResult

REMEMBERED = timedelta(hours=24)
#: After the second walkout that is remembered, the third, and each one beyond.
DELAYS = (timedelta(minutes=5), timedelta(minutes=15), timedelta(minutes=60))


def queue_opens_at(player_id: int) -> datetime | None:
    """When the player may be matched again, or None if that is now."""
    now = timezone.now()
    recent = [at for at in _walkouts(player_id, since=now - REMEMBERED) if at]
    if len(recent) < 2:
        return None
    opens_at = max(recent) + DELAYS[min(len(recent) - 2, len(DELAYS) - 1)]
    return opens_at if opens_at > now else None


def walked_out_at(match: Match, leaver: Participant) -> datetime:
    """The time of the last move that they sat through. For one who never gave the seat up, the end."""
    if leaver.left_at_seq is None and match.finished_at:
        return match.finished_at
    before = match.moves.filter(seq__lt=leaver.left_at_seq)
    return before.values_list("made_at", flat=True).last() or match.started_at


def _walkouts(player_id: int, since: datetime) -> list[datetime | None]:
    counted = PlayerResult.objects.filter(player=player_id, walked_out_at__gt=since)
    # A leaver is back in the queue long before the others have finished.
    running = (
        Participant.objects.filter(player=player_id, left_at_seq__isnull=False)
        .filter(match__matchmade=True, match__counted=False, match__started_at__gt=since)
        .alias(people=Count("match__participants"))
        .filter(people__gt=1)
        .select_related("match")
    )
    return [
        *counted.values_list("walked_out_at", flat=True),
        *{one.match_id: walked_out_at(one.match, one) for one in running}.values(),
    ]
