from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from games.models import Match, Table
from moderation.models import Report, Sanction
from moderation.sanctioning import impose, lift, may_sanction

from .base import Records, moderator_of, tabs
from .deciding import DecisionForm
from .search import players_matching

LATEST = 10  # of each kind, on a player's page


def past_of(player: Player, besides: Report | None = None) -> dict[str, object]:
    reports = player.reports.exclude(pk=besides.pk) if besides else player.reports.all()
    return {
        "player": player,
        "played": player.participations.count(),
        "reported": player.reports.count(),
        "sanctioned": player.sanctions.count(),
        "reports": reports.select_related("player", "reporter").order_by("-pk")[:LATEST],
        "sanctions": player.sanctions.all()[:LATEST],
    }


class PlayerAdmin(Records):
    title, icon = _("Players"), "people"
    search_fields, search_help_text = ["name"], _("A player's name or link")
    list_select_related = ["user"]
    list_filter = [
        tabs(
            all=(_("Everyone"), Q),
            muted=(pgettext_lazy("players", "Muted"), lambda: Q(muted_until__gt=timezone.now())),
            banned=(pgettext_lazy("players", "Banned"), lambda: Q(banned_until__gt=timezone.now())),
        )
    ]

    def matching(self, request: HttpRequest, typed: str) -> Q:
        return Q(pk__in=players_matching(typed, by_email=moderator_of(request).is_superuser))

    def page(self, request: HttpRequest, row: Player) -> HttpResponse:
        form = DecisionForm(request)
        if form.is_valid() and (sanction := form.sanction_of(row)):
            impose(_over(row, request, "moderation.add_sanction"), sanction, form.cleaned_data["name"])
            messages.success(request, gettext("Done. The player is told why."))
            return redirect(request.path)
        matches = Match.objects.filter(participants__player=row).distinct().order_by("-pk")
        tables = Table.objects.filter(seats__player=row).select_related("match").order_by("-active_at")
        return self.show(
            request,
            "player",
            title=row.name,
            form=form,
            out_of_reach=not may_sanction(moderator_of(request), row),
            matches=matches.prefetch_related("participants__player")[:LATEST],
            tables=tables.prefetch_related("seats__player")[:LATEST],
            **past_of(row),
        )


class SanctionAdmin(Records):
    title, icon = _("Sanctions"), "block"
    search_fields, search_help_text = ["player__name"], _("A player's name or link")
    list_filter = [
        tabs(
            standing=(_("In force"), lambda: Q(lifted_at=None, until__gt=timezone.now())),
            all=(pgettext_lazy("list", "All"), Q),
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Sanction]:
        return Sanction.objects.select_related("player__user")

    def matching(self, request: HttpRequest, typed: str) -> Q:
        return Q(player__in=players_matching(typed)) | Q(old_name__icontains=typed)

    def page(self, request: HttpRequest, row: Sanction) -> HttpResponse:
        if request.method == "POST":
            lift(_over(row.player, request, "moderation.change_sanction"), row)
            messages.success(request, gettext("The sanction is lifted."))
        return redirect("admin:accounts_player_change", row.player_id)


def _over(player: Player, request: HttpRequest, right: str) -> User:
    """The moderator, if they have this right over this player."""
    moderator = moderator_of(request, needs=right)
    if not may_sanction(moderator, player):
        raise PermissionDenied
    return moderator
