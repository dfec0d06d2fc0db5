from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.core.announce import publish
from games.core.locks import lock

from .models import Cup

CUPS = "cups"


def followers_of(slug: str) -> str:
    return f"cup.{slug}"


@contextmanager
def locked_cup(cup_id: int) -> Iterator[Cup]:
    """One lock serves all cups, since two of them must not call one person at once."""
    with transaction.atomic():
        lock(CUPS)
        yield Cup.objects.get(pk=cup_id)


def show_change(cup: Cup) -> None:
    cup.changed_at = timezone.now()
    cup.save()
    publish(followers_of(cup.slug), "cup")
