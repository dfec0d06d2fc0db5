from datetime import timedelta

from django.utils import timezone

from engine.rules import MAJLIS
from games.core.stored import dump_rules
from games.cups import entering, running
from games.cups.draw import draw
from games.cups.models import Cup, State
from games.models import Uptime
from games.tables.locking import locked_table
from games.tables.matches import concede
from tests.support.tables import new_player


def open_cup(people, **choices):
    cup = Cup.objects.create(organiser=new_player("Organiser"), rules=dump_rules(MAJLIS), **choices)
    for number in range(people):
        entering.enter(cup.pk, new_player(f"P{number}").pk)
    return cup


def started_cup(people, **choices):
    with running.changing(open_cup(people, **choices).pk) as cup:
        draw(cup)
    return cup


def called(cup):
    return list(cup.ties.filter(state=State.CALLED))


def come(tie, seats=range(4)):
    for seat in tie.table.seats.filter(number__in=seats).exclude(player=None):
        running.check_in(tie.table_id, seat.number)
    tie.refresh_from_db()


def win(tie, team):
    tie.refresh_from_db()
    if tie.state == State.CALLED:
        come(tie)
    with locked_table(tie.table_id) as table:
        concede(table.match, 1 - team)
    running.advance(tie.cup_id)
    tie.refresh_from_db()


def wait(clock, cup, **time):
    """With the site up all the while."""
    clock.shift(timedelta(**time))
    Uptime.objects.update(seen_at=timezone.now())
    running.advance(cup.pk)
    cup.refresh_from_db()
