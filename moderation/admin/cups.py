from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.cups.models import Cup, Deed
from games.cups.organising import name_sheets
from games.cups.running import cancel, changing
from moderation.models import Act, Entry

from .base import Records, moderator_of
from .search import players_matching, slugs_in


class CupAdmin(Records):
    """For whoever may see tables, and close them."""

    title, icon = _("Cups"), "trophy"
    search_fields, search_help_text = ["name"], _("Its name, its link or its organiser's name")
    row_templates = ["admin/rows/cup.html"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_table")

    def matching(self, request: HttpRequest, typed: str) -> Q:
        by_others = Q(slug__in=slugs_in(typed)) | Q(organiser__in=players_matching(typed))
        return super().matching(request, typed) | by_others

    def page(self, request: HttpRequest, row: Cup) -> HttpResponse:
        """Posting closes it, and takes down every name that its organiser typed."""
        if request.method != "POST":
            return self.show(request, "cup", title=str(row), cup=row, pairs=row.pairs.exclude(name=""))
        moderator = moderator_of(request, needs="games.delete_table")
        with changing(row.pk) as cup:
            cancel(cup, Deed.CLOSED)
            cup.name, cup.public, cup.champion = "", False, None
            cup.pairs.update(name="")
            name_sheets(cup)
            Entry.note(moderator, Act.CLOSE, player=cup.organiser, detail=cup.get_absolute_url())
        messages.success(request, gettext("Done."))
        return redirect(self.address)
