from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, client_address
from accounts.slugs import new_slug
from engine.rules import MAJLIS, PRESETS, SEATS
from games.core.declined import Declined
from games.core.links import invitation
from games.core.stored import load_rules
from games.groups.models import Group
from games.groups.roster import people_of

from . import writing
from .forms import KeyForm, TypedForm, WorkedForm
from .models import Sheet
from .reading import page_of

NEW_SHEETS = Limit("sheets", most=30, seconds=3600)  # a player
NEW_SHEETS_FROM = Limit("sheets-from", most=300, seconds=3600)  # an address
CHANGES = Limit("sheet-changes", most=600, seconds=3600)  # a player
LISTED = 10


@never_cache
def sheets(request: HttpRequest) -> HttpResponse:
    """Posting starts one, perhaps for a `group` of which the keeper is a member."""
    if request.method != "POST":
        me = current_player(request)
        own = (me.sheets.all() | me.sheets_shared.all()).distinct() if me else Sheet.objects.none()
        listed = own.order_by("-changed_at").prefetch_related("matches__lines")[:LISTED]
        scores = [(one, writing.score_of(list(one.matches.all())[-1])) for one in listed]
        return render(request, "scorekeeper/sheets.html", {"sheets": scores, "rules": MAJLIS})
    NEW_SHEETS_FROM.spend(client_address(request))
    NEW_SHEETS.spend((me := ensure_player(request)).pk)
    groups = Group.objects.filter(members__player=me, members__is_visitor=False)
    group = next((one for one in groups if one.slug == request.POST.get("group")), None)
    rules = load_rules(group.rules) if group else PRESETS.get(request.POST.get("preset", ""), MAJLIS)
    return redirect(writing.new_sheet(me.pk, rules, group=group))


@never_cache
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    return _page(request, get_object_or_404(Sheet, slug=slug.lower()))


@require_POST
def write(request: HttpRequest, slug: str) -> HttpResponse:
    """The page's script gets a status and a reason, and a plain form gets the page."""
    sheet, me = get_object_or_404(Sheet, slug=slug), current_player(request)
    is_script, status, reason = "queued" in request.POST, 204, ""
    if me is None or not writing.may_write(sheet, me):
        status, reason = 403, _("Only the keeper, and whoever they allow, can write on this sheet.")
    else:
        CHANGES.spend(me.pk)
        try:
            _write(request, sheet, is_keeper=sheet.keeper_id == me.pk)
        except Declined as declined:
            status, reason = 422, str(declined.reason)
    if is_script:
        return HttpResponse(reason, status=status, content_type="text/plain; charset=utf-8")
    if status == 422 and request.POST.get("do") == "work-out":
        return _page(request, sheet, reason)
    if reason:
        messages.error(request, reason)
    return redirect(sheet)


@never_cache
def take_pen(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    """The link that a keeper sends to whoever else may write."""
    sheet = get_object_or_404(Sheet, slug=slug, key=key)
    if request.method != "POST":
        return render(request, "scorekeeper/take_pen.html")
    sheet.writers.add(ensure_player(request))
    return redirect(sheet)


def pen_link(request: HttpRequest, sheet: Sheet) -> dict[str, object]:
    return invitation(request, reverse("take_pen", args=[sheet.slug, sheet.key]))


def _write(request: HttpRequest, sheet: Sheet, *, is_keeper: bool) -> None:
    match request.POST.get("do", "add").split(":"):
        case ["add" | "correct" as wish]:
            key = _valid(typed := TypedForm(request.POST))
            (writing.add_hand if wish == "add" else writing.correct)(sheet, key, typed.points())
        case ["work-out"]:
            key = _valid(worked := _worked_form(sheet, request.POST))
            writing.add_hand(sheet, key, worked.result.points, worked.result)
        case ["undo", key]:
            writing.undo(sheet, _valid(KeyForm({"key": key})))
        case ["dealer", seat] if seat in map(str, SEATS):
            writing.set_dealer(sheet, int(seat))
        case ["seat"] if sheet.group:
            members = {
                str(one.pk): one.player_id for one, _person in people_of(sheet.group) if not one.is_removed
            }
            players = [members[key] for key in request.POST.getlist("member") if key in members]
            if not len(players) == len(set(players)) == len(SEATS):
                raise Declined(_("Choose four different members."))
            writing.seat_players(sheet, players)
        case ["take-back"] if is_keeper:
            with writing.changing(sheet) as sheet:
                sheet.key = new_slug()
                sheet.writers.clear()
        case _unknown:
            raise Http404


def _valid(form: forms.Form) -> str:
    if not form.is_valid():
        raise Declined(str(next(iter(form.errors.values()))[0]))
    return str(form.cleaned_data["key"])


def _worked_form(sheet: Sheet, posted: object) -> WorkedForm:
    return WorkedForm(load_rules(sheet.rules), writing.score_before_next(sheet), posted)


def _page(request: HttpRequest, sheet: Sheet, refusal: str = "") -> HttpResponse:
    me = current_player(request)
    context = page_of(sheet) | invitation(request, sheet.get_absolute_url())
    if me and writing.may_write(sheet, me):
        context |= {
            "may_write": True,
            "key": new_slug(),
            "form": _worked_form(sheet, request.POST if refusal else None),
            "refusal": refusal,
            "pen": sheet.keeper_id == me.pk and pen_link(request, sheet),
            "members": sheet.group and [one for one, _person in people_of(sheet.group) if not one.is_removed],
        }
    return render(request, "scorekeeper/sheet.html", context, status=422 if refusal else 200)
