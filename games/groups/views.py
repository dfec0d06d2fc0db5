from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit
from accounts.names import clean_name
from games.core.declined import Declined
from games.core.links import invitation
from games.core.stored import dump_rules
from games.models import Table
from games.play.views import SEAT_CHANGES
from games.tables import seating
from games.tables.opening import DEFAULT_CLOCK
from games.tables.setup import SetupForm, preferred_rules

from .evenings import evening_is_over, open_evening
from .line import wait_in_line
from .membership import welcome
from .models import GROUP_MODE, Group
from .permanent_link import has_permanent_link, lead_to, new_evening_page, sit_this_evening
from .standings import group_standings

NEW_GROUPS = Limit("groups", most=20, seconds=24 * 3600)  # a player


class GroupForm(SetupForm):
    name = forms.CharField(required=False, strip=False)
    winners_stay = forms.BooleanField(required=False)

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"], most=40)


@never_cache
def new_group(request: HttpRequest) -> HttpResponse:
    form = GroupForm(request.POST if request.method == "POST" else None, initial={"winners_stay": True})
    if form.is_bound and (player := current_player(request)) and player.is_muted:
        form.add_error("name", _("You cannot choose a name while you are muted."))
    if not form.is_valid():
        rules = (form.is_bound and form.rules()) or preferred_rules(current_player(request))
        return render(
            request, "groups/new.html", {"form": form, "rules": rules}, status=422 if form.errors else 200
        )
    player = ensure_player(request)
    NEW_GROUPS.spend(player.pk)
    with transaction.atomic():
        group = Group.objects.create(
            name=form.cleaned_data["name"],
            rules=dump_rules(form.rules() or preferred_rules(player)),
            clock=player.preferences.get("clock", DEFAULT_CLOCK),
            winners_stay=form.cleaned_data["winners_stay"],
        )
        table = open_evening(group, player.pk)
        seating.sit(table.pk, player.pk, 0)
        welcome(table.pk, player.pk)
    return redirect(table)


@never_cache
def group(request: HttpRequest, slug: str) -> HttpResponse:
    """The permanent link."""
    group, player = get_object_or_404(Group, slug=slug.lower()), current_player(request)
    table = Table.objects.filter(at_group__group=group).first()
    if table is None or evening_is_over(table, player.pk if player else None):
        return new_evening_page(request, group, table, invited=True)
    return lead_to(table, group)


@require_POST
def sit(request: HttpRequest, slug: str) -> HttpResponse:
    return sit_this_evening(request, get_object_or_404(Group, slug=slug))


@never_cache
def table_standings(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug, mode=GROUP_MODE)
    if has_permanent_link(request, table):
        return redirect("standings", table.at_group.group.slug)
    return render(request, "groups/members_only.html", status=403)


@never_cache
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    context = {"group": group, "standings": group_standings(group)}
    if "HX-Request" in request.headers:
        return render(request, "groups/standings_lists.html", context)
    return render(request, "groups/standings.html", context | invitation(request, group.get_absolute_url()))


@require_POST
def wait(request: HttpRequest, slug: str) -> HttpResponse:
    table, player = get_object_or_404(Table, slug=slug, mode=GROUP_MODE), ensure_player(request)
    SEAT_CHANGES.spend(player.pk)
    try:
        wait_in_line(table.pk, player.pk, invited=has_permanent_link(request, table))
    except Declined as declined:
        messages.error(request, str(declined.reason))
    return redirect(table)
