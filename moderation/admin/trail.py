from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from moderation.models import Entry

from .base import Records
from .search import players_matching


class EntryAdmin(Records):
    """Nobody can change or delete an entry, not even a superuser."""

    title, icon = _("Audit trail"), "book"
    search_fields, search_help_text = ["moderator", "detail"], _("A moderator's email or a player's name")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        entries = Entry.objects.select_related("player", "sanction", "majlis", "match")
        return entries.prefetch_related("match__participants__player")

    def matching(self, request: HttpRequest, typed: str) -> Q:
        return super().matching(request, typed) | Q(player__in=players_matching(typed))
