from datetime import timedelta

from django.utils import timezone

from games.core.jobs import task

from .models import Message

KEPT_FOR = timedelta(days=7)


@task("forget-messages", every=timedelta(minutes=10))
def forget_messages() -> None:
    Message.objects.filter(said_at__lt=timezone.now() - KEPT_FOR).delete()
