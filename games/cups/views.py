"""The pages that anyone with a cup's link may open."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit, client_address
from engine.rules import MAJLIS
from games.core.declined import Declined
from games.core.links import invitation, picture_link
from games.core.stored import dump_rules
from games.groups.identity import name_if_given
from games.groups.models import Group
from games.models import Match, Table
from games.pictures.drawing import picture
from games.scorekeeper.views import pen_link
from games.tables import seating

from . import entering
from .board import Board
from .models import AT_A_TABLE, Cup, Pair, Stage
from .running import advance

NEW_CUPS = Limit("cups", most=20, seconds=24 * 3600)  # a player
NEW_CUPS_FROM = Limit("cups-from", most=100, seconds=24 * 3600)  # an address
ENTRIES = Limit("cup-entries", most=60, seconds=600)  # a player
LISTED = 20


@never_cache
def cups(request: HttpRequest) -> HttpResponse:
    """Posting makes one, perhaps for a `group` of which the organiser is a member."""
    if request.method != "POST":
        me, counted = current_player(request), Cup.objects.annotate(people=Count("entrants"))
        own = Cup.objects.filter(Q(organiser=me) | Q(entrants__player=me)) if me else Cup.objects.none()
        public = counted.filter(public=True, stage__in=(Stage.OPEN, Stage.RUNNING)).exclude(pk__in=own)
        context = {
            "own": counted.filter(pk__in=own).order_by("-pk")[:LISTED],
            "public": public.order_by("-is_nightly", "stage", "-changed_at")[:LISTED],
        }
        return render(request, "cups/cups.html", context)
    NEW_CUPS_FROM.spend(client_address(request))
    NEW_CUPS.spend((me := ensure_player(request)).pk)
    groups = Group.objects.filter(members__player=me, members__is_visitor=False)
    group = next((one for one in groups if one.slug == request.POST.get("group")), None)
    return redirect(me.cups.create(group=group, rules=group.rules if group else dump_rules(MAJLIS)))


@never_cache
def cup(request: HttpRequest, slug: str, template: str = "cups/cup.html") -> HttpResponse:
    context = about(request, found := get_object_or_404(Cup, slug=slug.lower()))
    if found.champion_id:
        context["picture"] = picture_link(request, reverse("cup_picture", args=[found.slug]))
    return render(request, template, context | invitation(request, found.get_absolute_url()))


@require_POST
def enter(request: HttpRequest, slug: str) -> HttpResponse:
    found, wish = get_object_or_404(Cup, slug=slug), request.POST.get("do")
    ENTRIES.spend((me := ensure_player(request)).pk)
    name_if_given(request, me)
    try:
        if wish == "withdraw":
            for table in Table.objects.filter(tie__cup=found, tie__state__in=AT_A_TABLE, seats__player=me):
                seating.leave(table.pk, me.pk)
            entering.withdraw(found.pk, me.pk)
            advance(found.pk)
        else:
            entering.enter(found.pk, me.pk, with_partner=wish == "with-partner")
    except Declined as declined:
        messages.error(request, str(declined.reason))
    own = Pair.objects.filter(cup=found, entrants__player=me).first() if wish == "with-partner" else None
    return redirect("cup_pair", own.slug) if own else redirect(found)


@never_cache
def pair(request: HttpRequest, slug: str) -> HttpResponse:
    """The link that an entrant sends to the partner they want."""
    found = get_object_or_404(Pair, slug=slug, name="")
    players = [one.player for one in found.entrants.select_related("player")]
    if request.method == "POST":
        ENTRIES.spend((me := ensure_player(request)).pk)
        name_if_given(request, me)
        try:
            entering.join_pair(found, me.pk)
        except Declined as declined:
            messages.error(request, str(declined.reason))
        return redirect(found.cup)
    if len(players) != 1 or found.cup.stage != Stage.OPEN:
        if current_player(request) not in players:
            messages.error(request, str(entering.TAKEN))
        return redirect(found.cup)
    context = {"cup": found.cup, "inviter": players[0]}
    return render(request, "cups/pair.html", context | invitation(request, request.path))


@never_cache
def tie(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    context = about(request, found := get_object_or_404(Cup, slug=slug))
    if (shown := found.ties.filter(pk=min(pk, 2**62)).first()) is None:
        raise Http404
    played = Match.objects.filter(in_cup__tie=shown, winner__isnull=False).order_by("pk")
    pen = shown.sheet and context["is_organiser"] and pen_link(request, shown.sheet)
    return render(request, "cups/tie_page.html", context | {"tie": shown, "played": played, "pen": pen})


@require_POST
def own_table(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Cup, slug=slug)
    return redirect(Board(found).own(_player_id(request)).table or found)


def champions_picture(request: HttpRequest, slug: str) -> HttpResponse:
    board = Board(get_object_or_404(Cup, slug=slug, champion__isnull=False))
    return picture(request, "cups/champions.svg", {"board": board, "cup": board.cup})


def about(request: HttpRequest, cup: Cup) -> dict[str, object]:
    board, player_id = Board(cup), _player_id(request)
    is_organiser = player_id is not None and cup.organiser_id == player_id
    return {"cup": cup, "board": board, "own": board.own(player_id), "is_organiser": is_organiser}


def _player_id(request: HttpRequest) -> int | None:
    return player.pk if (player := current_player(request)) else None
