"""The forms that arrange an evening. Anyone who has the permanent link may use them, and so is a member."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import current_player
from accounts.limits import Limit
from games.core import online
from games.core.days import RIYADH, TURN
from games.core.links import public_link

from . import plans
from .identity import name_if_given
from .jobs import remind
from .models import Group
from .roster import join_by_link, refuse_removed

PLANS = Limit("plans", most=6, seconds=24 * 3600)  # a group
CALLS = Limit("gatherings", most=3, seconds=6 * 3600)


class PlanForm(forms.Form):
    time = forms.TimeField()
    tomorrow = forms.BooleanField(required=False)
    zone = forms.CharField(required=False, max_length=64)

    def moment(self) -> datetime:
        """By the proposer's clock, on which one in the morning is still tonight."""
        zone = RIYADH
        with suppress(KeyError, ValueError, OSError):
            zone = ZoneInfo(self.cleaned_data["zone"])
        now, time = timezone.now().astimezone(zone), self.cleaned_data["time"]
        days = (time.hour < TURN) - (now.hour < TURN) + self.cleaned_data["tomorrow"]
        at = datetime.combine(now.date() + timedelta(days=days), time, zone)
        return (at if at > now else at + timedelta(days=1)).astimezone(UTC)


@require_POST
def plan(request: HttpRequest, slug: str) -> HttpResponse:
    group, wish = get_object_or_404(Group, slug=slug), request.POST.get("do")
    member, form = join_by_link(request, group), PlanForm(request.POST)
    name_if_given(request, member.player)
    others = group.members.exclude(pk__in=member.entries())
    if wish in ("coming", "excused"):
        plans.answer(member, wish == "coming")
    elif wish == "cancel":
        Group.objects.filter(pk=group.pk).update(planned_at=None)
    elif wish == "call" and CALLS.allows(group.pk):
        Group.objects.filter(pk=group.pk).update(called_at=timezone.now())
        group.members.filter(pk=member.pk).update(seen_at=timezone.now())
        plans.tell_members(group, plans.GATHERING, others)
        messages.success(request, _("The members have been called."))
    elif wish == "call":
        messages.error(request, _("They have been called three times this evening already."))
    elif not form.is_valid():
        messages.error(request, _("Choose a time for the evening."))
    elif (at := form.moment()) != group.planned_at:
        PLANS.spend(group.pk)
        with transaction.atomic():
            Group.objects.filter(pk=group.pk).update(planned_at=at)
            group.members.update(is_coming=None)
            plans.answer(member, True)
            remind.enqueue(group.pk, at=at - plans.REMINDED_BEFORE)
            plans.tell_members(group, plans.PROPOSED, others)
    return redirect("standings", slug) if "stay" in request.POST else redirect(group)


@require_POST
def answer_call(request: HttpRequest, slug: str) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    if (player := current_player(request)) and group.members.filter(player=player).update(
        seen_at=timezone.now()
    ):
        online.alert([player.pk])
    return redirect(group)


def calendar(request: HttpRequest, slug: str) -> HttpResponse:
    refuse_removed(group := get_object_or_404(Group, slug=slug), current_player(request))
    if (found := plans.plan_of(group, None)) is None:
        raise Http404
    entry = plans.calendar_entry(group, found.at, public_link(request, group.get_absolute_url()))
    headers = {"Content-Disposition": 'attachment; filename="baloot.ics"'}
    return HttpResponse(entry, content_type="text/calendar; charset=utf-8", headers=headers)
