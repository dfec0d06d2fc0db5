"""The players' side: the card that mutes, blocks and reports, and their own page of all that."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, TooOften, client_address
from accounts.models import Player
from accounts.views import own_page
from games.core.links import public_link
from games.cups.models import Cup
from games.models import Table
from games.screen.scene import PLACES

from .forms import ReportForm
from .ignoring import HEAR, STANCES, stance_of, take_stance
from .models import Offence
from .occasions import Occasion, occasions
from .reporting import file_report
from .sanctioning import mark_read

STANCE_CHANGES = Limit("stances", most=120, seconds=600)  # a player
REPORTS = Limit("reports", most=20, seconds=24 * 3600)  # a player
REPORTS_FROM_ADDRESS = Limit("reports-address", most=200, seconds=24 * 3600)  # new guests cost nothing


@never_cache
def seat_card(request: HttpRequest, slug: str, area: str, place: str) -> HttpResponse:
    """Leads to the card of whoever is shown there. Seats turn with the viewer, and chairs do not."""
    if area not in ("seat", "chair") or place not in PLACES:
        raise Http404
    table, me = get_object_or_404(Table, slug=slug), current_player(request)
    seats = list(table.seats.select_related("player"))
    bottom = next((seat.number for seat in seats if me and seat.player == me), 0) if area == "seat" else 0
    sitter = seats[(bottom + PLACES.index(place)) % 4].player
    if sitter is None:
        return HttpResponse(status=204)
    return _show_card(request, sitter, table)


@never_cache
def card(request: HttpRequest, slug: str) -> HttpResponse:
    """The inside of a dialog. Every answer is the card again, with what went wrong if anything did."""
    player = get_object_or_404(Player, slug=slug)
    table_slug = request.GET.get("table", "")
    table = Table.objects.filter(slug=table_slug).first() if table_slug.isalnum() else None
    if request.method != "POST" or player == current_player(request):
        return _show_card(request, player, table)
    stance = request.POST.get("stance")
    form = None if stance in STANCES else ReportForm(request.POST)
    try:
        if form is None:
            _take_stance(ensure_player(request), player, str(stance))
        elif form.is_valid():
            _report(request, player, table, form)
            return _show_card(request, player, table, reported=True)
    except ValidationError as refusal:
        return _show_card(request, player, table, form=form, refusal=refusal.message)
    except TooOften:
        too_many = _("You have done that too often. Try again later.")
        return _show_card(request, player, table, form=form, refusal=too_many)
    return _show_card(request, player, table, form=form)


@require_POST
def report_cup(request: HttpRequest, slug: str) -> HttpResponse:
    """Its organiser typed its names, so the report is about them, and keeps a copy."""
    cup, me = get_object_or_404(Cup, slug=slug), ensure_player(request)
    if cup.organiser and cup.organiser != me:
        REPORTS.spend(me.pk)
        REPORTS_FROM_ADDRESS.spend(client_address(request))
        typed = [
            cup.name,
            *cup.pairs.values_list("name", flat=True),
            public_link(request, cup.get_absolute_url()),
        ]
        file_report(me, cup.organiser, Offence.NAME, "\n".join(filter(None, typed)), None)
        messages.success(
            request, _("Thank you. A moderator will read your report. The player is not told who filed it.")
        )
    return redirect(cup)


@never_cache
def safety(request: HttpRequest) -> HttpResponse:
    me = current_player(request)
    if me is None:
        return redirect("my_account")
    if request.method == "POST":
        slug = request.POST.get("undo", "")
        if slug.isalnum() and (other := Player.objects.filter(slug=slug).first()):
            _take_stance(me, other, HEAR)
        return redirect("safety")
    context = {"ignores": me.ignores.select_related("other").order_by("-pk"), "sanctions": me.sanctions.all()}
    return render(request, "moderation/safety.html", context)


@require_POST
def understood(request: HttpRequest, up_to: int) -> HttpResponse:
    if me := current_player(request):
        mark_read(me.pk, up_to)
    return redirect(own_page(request.POST.get("next", "")))


def _take_stance(me: Player, other: Player, stance: str) -> None:
    STANCE_CHANGES.spend(me.pk)
    take_stance(me, other, stance)


def _report(request: HttpRequest, player: Player, table: Table | None, form: ReportForm) -> None:
    me = ensure_player(request)
    REPORTS.spend(me.pk)
    REPORTS_FROM_ADDRESS.spend(client_address(request))
    offered = _occasions(request, player, table)
    about = next((one for one in offered if one.key == request.POST.get("about")), next(iter(offered), None))
    file_report(me, player, form.cleaned_data["offence"], form.cleaned_data["note"], about)


def _occasions(request: HttpRequest, player: Player, table: Table | None) -> list[Occasion]:
    match = request.GET.get("match", "")
    return occasions(current_player(request), player, table, match if match.isalnum() else "")


def _show_card(
    request: HttpRequest, player: Player, table: Table | None, form: ReportForm | None = None, **news: object
) -> HttpResponse:
    me = current_player(request)
    context = {"player": player, "own": player == me, "table": table, "stance": stance_of(me, player)}
    report = {"form": form or ReportForm(), "occasions": _occasions(request, player, table)}
    return render(request, "moderation/card.html", context | report | news)
