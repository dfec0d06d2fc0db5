from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit
from engine.rules import MAJLIS
from games.core.stored import dump_rules
from games.models import Table
from games.tables import seating
from games.tables.opening import DEFAULT_CLOCK
from games.tables.setup import SetupForm

from .evenings import MOST_TABLES, open_evening, tables_in_play
from .forms import NameForm
from .models import GROUP_MODE, Group
from .overview import overview_page
from .permanent_link import has_permanent_link, join_line, lead_to, new_evening_page, sit_this_evening
from .roster import refuse_removed

NEW_GROUPS = Limit("groups", most=20, seconds=24 * 3600)  # a player


class GroupForm(NameForm, SetupForm):
    winners_stay = forms.BooleanField(required=False)


@never_cache
def new_group(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = GroupForm(current_player(request), posted, initial={"winners_stay": True})
    if not form.is_valid():
        rules = (form.is_bound and form.rules()) or MAJLIS
        return render(
            request, "groups/new.html", {"form": form, "rules": rules}, status=422 if form.errors else 200
        )
    player = ensure_player(request)
    NEW_GROUPS.spend(player.pk)
    with transaction.atomic():
        group = Group.objects.create(
            name=form.cleaned_data["name"],
            rules=dump_rules(form.rules() or MAJLIS),
            clock=player.preferences.get("clock", DEFAULT_CLOCK),
            winners_stay=form.cleaned_data["winners_stay"],
        )
        table = open_evening(group, player.pk)
        group.members.create(player=player, is_host=True)
        seating.sit(table.pk, player.pk, 0)
    return redirect(table)


@never_cache
def group(request: HttpRequest, slug: str) -> HttpResponse:
    """The permanent link."""
    group, player = get_object_or_404(Group, slug=slug.lower()), current_player(request)
    refuse_removed(group, player)
    tables = tables_in_play(group, player.pk if player else None)
    if not tables:
        return new_evening_page(
            request, group, Table.objects.filter(at_group__group=group).first(), invited=True
        )
    own = [table for table in tables if player and table.seats.filter(player=player).exists()]
    return lead_to((own or tables)[0], group) if own or len(tables) == 1 else overview_page(request, group)


@never_cache
def watch(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    refuse_removed(group, current_player(request))
    table = Table.objects.filter(at_group__group=group, at_group__number=min(number, MOST_TABLES + 1)).first()
    return lead_to(table, group) if table else redirect(group)


@require_POST
def sit(request: HttpRequest, slug: str) -> HttpResponse:
    group = get_object_or_404(Group, slug=slug)
    refuse_removed(group, current_player(request))
    return sit_this_evening(request, group)


@never_cache
def table_standings(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug, mode=GROUP_MODE)
    if has_permanent_link(request, table):
        return redirect("standings", table.at_group.group.slug)
    return render(request, "groups/members_only.html", status=403)


@require_POST
def wait(request: HttpRequest, slug: str) -> HttpResponse:
    table = get_object_or_404(Table, slug=slug, mode=GROUP_MODE)
    return join_line(request, table, invited=has_permanent_link(request, table))
