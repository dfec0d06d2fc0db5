from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.groups.forms import NameForm
from games.groups.models import Group, Member
from moderation.models import Act, Entry

from .base import Records, moderator_of
from .search import players_matching, slugs_in


class MajlisAdmin(Records):
    """For whoever may see tables. Renaming one takes the right to rename a player."""

    title, icon = _("Majlis names"), "people"
    search_fields, search_help_text = ["name"], _("Its name, its link or a member's name")
    row_templates = ["admin/rows/majlis.html"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_table")

    def matching(self, request: HttpRequest, typed: str) -> Q:
        members = Member.objects.filter(player__in=players_matching(typed))
        return (
            super().matching(request, typed) | Q(slug__in=slugs_in(typed)) | Q(pk__in=members.values("group"))
        )

    def page(self, request: HttpRequest, row: Group) -> HttpResponse:
        form = NameForm(None, request.POST if request.method == "POST" else None, initial={"name": row.name})
        if not form.is_valid():
            hosts = row.members.filter(is_host=True).select_related("player")
            return self.show(request, "majlis", title=row.name, form=form, hosts=hosts)
        moderator = moderator_of(request, needs="moderation.add_sanction")
        with transaction.atomic():
            Group.objects.filter(pk=row.pk).update(name=form.cleaned_data["name"])
            Entry.note(moderator, Act.RENAME, majlis=row, detail=row.name)
        messages.success(request, gettext("Done."))
        return redirect(self.address)
