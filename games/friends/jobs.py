from datetime import timedelta

from django.utils import timezone

from games.core.jobs import task

from .invitations import LASTS
from .models import Invitation


@task("forget-invitations", every=timedelta(minutes=10))
def forget_invitations() -> None:
    Invitation.objects.filter(sent_at__lt=timezone.now() - LASTS).delete()
