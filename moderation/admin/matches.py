"""Tables and matches. Hands and moves are not in the admin at all, since a hand holds its deck."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.core.announce import EVERYONE, tell
from games.core.attendance import live_since
from games.groups.models import Group
from games.models import Match, Participant, Seat, Table
from games.tables.codes import read_code
from games.tables.matches import close_table
from moderation.models import Act, Entry

from .base import Records, moderator_of, tabs
from .figures import reports_for, started_today
from .search import players_matching, slugs_in

_BY_NAME_OR_CODE = _("A name, a table's code or a link")


class TableAdmin(Records):
    title, icon = _("Tables"), "watch"
    search_fields, search_help_text = ["slug"], _BY_NAME_OR_CODE
    list_filter = [
        tabs(
            live=(pgettext_lazy("tables", "Live"), lambda: Q(active_at__gte=live_since())),
            all=(pgettext_lazy("list", "All"), Q),
        )
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.select_related("match", "at_group__group").prefetch_related("seats__player")

    def matching(self, request: HttpRequest, typed: str) -> Q:
        seats = Seat.objects.filter(player__in=players_matching(typed))
        return Q(slug__in=slugs_in(typed)) | Q(code__in=[read_code(typed)]) | Q(pk__in=seats.values("table"))

    def page(self, request: HttpRequest, row: Table) -> HttpResponse:
        if request.method != "POST":
            return self.show(request, "table", table=row)
        _close(moderator_of(request, needs="games.delete_table"), row.pk)
        messages.success(request, gettext("The table is closed."))
        return redirect(self.address)


@transaction.atomic
def _close(moderator: User, table_id: int) -> None:
    if table := Table.objects.select_for_update().filter(pk=table_id).first():
        for player_id in table.seats.exclude(player=None).values_list("player", flat=True):
            tell(
                EVERYONE, lambda: gettext("A moderator has closed a table where you were seated."), player_id
            )
        majlis = Group.objects.filter(tables=table.pk).first()
        Entry.note(
            moderator, Act.CLOSE, match=table.match, majlis=majlis, player=None if table.match else table.host
        )
        close_table(table)


class MatchAdmin(Records):
    title, icon = _("Matches"), "sheet"
    search_fields, search_help_text = ["slug"], _BY_NAME_OR_CODE
    list_filter = [tabs(all=(pgettext_lazy("list", "All"), Q), today=(_("Today"), started_today))]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.prefetch_related("participants__player")

    def matching(self, request: HttpRequest, typed: str) -> Q:
        played = Participant.objects.filter(player__in=players_matching(typed)).values("match")
        linked = Q(slug__in=slugs_in(typed)) | Q(table__slug__in=slugs_in(typed))
        return linked | Q(table__code__in=[read_code(typed)]) | Q(pk__in=played)

    def page(self, request: HttpRequest, row: Match) -> HttpResponse:
        reports = reports_for(moderator_of(request)).filter(match=row).select_related("player", "reporter")
        return self.show(request, "match", match=row, reports=reports.order_by("-pk")[: self.list_per_page])
