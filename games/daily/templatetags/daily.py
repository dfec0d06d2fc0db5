from datetime import date

from django import template
from django.db.models import Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext

from accounts.models import Player
from games.core.days import DAY, today
from games.daily.entries import entry_of
from games.daily.models import DealSet, Entry
from games.daily.rankings import streak_of
from games.daily.results import par_of

register = template.Library()

MOST_WAITING = 2


@register.simple_tag
def todays_standing(player: Player | None) -> dict[str, object]:
    deal_set = DealSet.objects.filter(day=today()).first() if player else None
    entry = entry_of(deal_set, player) if deal_set else None
    par = par_of(deal_set) if deal_set and entry and entry.finished_at else None
    return {
        "entry": entry,
        "against_par": entry.total - sum(par) if entry and par else None,
        "streak": streak_of(player) if player else 0,
    }


@register.simple_tag
def unfinished_sets(player: Player) -> QuerySet[Entry]:
    """Yesterday's, and challenges of the past week."""
    is_fresh = Q(deal_set__day=None, started_at__date__gt=today() - 7 * DAY)
    entries = player.entries.filter(is_fresh | Q(deal_set__day=today() - DAY), counts=True, finished_at=None)
    return entries.select_related("deal_set").order_by("-pk")[:MOST_WAITING]


@register.simple_tag
def result_line(day: date, marks: str, against_par: int) -> str:
    """The figure is isolated, so that its sign stays on its left in an Arabic message."""
    title = f"{gettext('The daily deal')} {date_format(day, 'j F')}"
    return f"{gettext('Baloot')} · {title} {marks} \u2066{against_par:+}\u2069"
