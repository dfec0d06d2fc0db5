from datetime import timedelta

from django.utils import timezone

from games.core.jobs import task

from .models import Ticket


@task("forget-tickets", every=timedelta(minutes=10))
def forget_tickets() -> None:
    Ticket.objects.filter(seen_at__lt=timezone.now() - timedelta(hours=1)).delete()
