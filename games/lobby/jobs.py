from datetime import timedelta

from django.utils import timezone

from games.core.jobs import task

from .models import Ticket
from .queue import check_background


@task("forget-tickets", every=timedelta(minutes=10))
def forget_tickets() -> None:
    Ticket.objects.filter(seen_at__lt=timezone.now() - timedelta(hours=1)).delete()


@task("search-in-background", lane="queue")
def search_in_background() -> None:
    if check_background():
        search_in_background.enqueue(at=timezone.now() + timedelta(seconds=1))
