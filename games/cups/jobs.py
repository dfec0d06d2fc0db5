import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from engine.rules import MAJLIS
from games.core.days import DAY, RIYADH
from games.core.jobs import task
from games.core.stored import dump_rules

from .models import Cup, Stage
from .running import advance, cancel, changing

log = logging.getLogger(__name__)

FORSAKEN = timedelta(days=90)  # with no change; a round can be set 60 days ahead


@task("run-cups", lane="cups", every=timedelta(seconds=4))
def run_cups() -> None:
    """Nothing that a cup waits for is kept anywhere else, so a restart loses none of it."""
    due = Cup.objects.filter(Q(stage=Stage.RUNNING) | Q(stage=Stage.OPEN, starts_at__lte=timezone.now()))
    for cup_id in due.exclude(stage=Stage.RUNNING, real_cards=True, round_times={}, held_at=None).values_list(
        "pk", flat=True
    ):
        try:
            advance(cup_id)
        except Exception:  # one cup must not stop the rest
            log.exception("Cup %s could not go on, and will be tried again", cup_id)


@task("advance-cup", lane="cups")
def advance_cup(cup_id: int) -> None:
    if Cup.objects.filter(pk=cup_id).exists():
        with changing(cup_id):
            pass


def advance_soon(cup_id: int) -> None:
    """For whatever has a table locked, since the cups' lock comes first."""
    transaction.on_commit(lambda: advance_cup.enqueue(cup_id), robust=True)


@task("tend-cups", every=timedelta(minutes=1))
def tend_cups() -> None:
    now = timezone.now()
    if settings.BALOOT_NIGHTLY_CUP and not Cup.objects.filter(is_nightly=True, starts_at__gt=now).exists():
        at = datetime.combine(now.astimezone(RIYADH).date(), settings.BALOOT_NIGHTLY_CUP, RIYADH)
        Cup.objects.create(
            is_nightly=True, public=True, rules=dump_rules(MAJLIS), starts_at=at + DAY * (at <= now)
        )
    forsaken = Cup.objects.filter(changed_at__lt=now - FORSAKEN)
    forsaken.filter(stage__in=(Stage.OPEN, Stage.CANCELLED), ties=None).delete()
    for cup_id in forsaken.filter(stage=Stage.RUNNING).values_list("pk", flat=True):
        with changing(cup_id) as cup:
            cancel(cup)
