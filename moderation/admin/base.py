"""What the admin's sections share. Each shows what its templates name, never a model's fields at large."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from moderation.models import Act, Entry

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin

LONGEST_SEARCH = 200


def moderator_of(request: HttpRequest, needs: str = "") -> User:
    if not isinstance(request.user, User) or (needs and not request.user.has_perm(needs)):
        raise PermissionDenied
    return request.user


def tabs(**shown: tuple[Promise, Callable[[], Q]]) -> type[admin.SimpleListFilter]:
    """A filter that is always on, and starts at the first choice."""

    class Tabs(admin.SimpleListFilter):
        title = parameter_name = "show"

        def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
            return [(key, str(label)) for key, (label, _rows) in shown.items()]

        def value(self) -> str:
            asked = super().value() or ""
            return asked if asked in shown else next(iter(shown))

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(shown[self.value()][1]())

    return Tabs


class Listing(ModelAdmin):
    """A list of cards, each from admin/rows/MODEL.html or `list_display`. Changes go in the audit trail."""

    title: Any
    icon = "settings"
    add_label = _("Add")

    actions = None
    ordering = ["-pk"]
    list_per_page = list_max_show_all = 30
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    view_on_site = False

    def __init__(self, model: Any, admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        self.title = getattr(self, "title", self.opts.verbose_name_plural)

    @property
    def address(self) -> str:
        return reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")

    @property
    def row_templates(self) -> list[str]:
        return [f"admin/rows/{self.opts.model_name}.html", "admin/rows/any.html"]

    @property
    def row_fields(self) -> list[Any]:
        return [field for field in self.opts.fields if field.name in self.list_display]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any field named in the address, which reads a secret letter by letter."""
        return lookup == "show" and bool(self.list_filter)

    def matching(self, request: HttpRequest, typed: str) -> Q:
        """The rows that a search finds."""
        return Q(*((f"{name}__icontains", typed) for name in self.search_fields), _connector=Q.OR)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        typed = " ".join(search_term[:LONGEST_SEARCH].split())
        return queryset.filter(self.matching(request, typed)) if typed else queryset, False

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:moderation_entry_changelist")

    def message_user(
        self, request: HttpRequest, message: Any, level: int | str = messages.INFO, *more: Any, **extra: Any
    ) -> None:
        """Django's own words name buttons that these pages do not have."""
        super().message_user(request, gettext("Done.") if level == messages.SUCCESS else message, level)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self.note(request, Act.CHANGE, obj)

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self.note(request, Act.ADD, obj)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for row in queryset:
            self.note(request, Act.DELETE, row)

    def note(self, request: HttpRequest, act: Act, row: Any) -> None:
        Entry.note(request.user, act, detail=f"{self.opts.verbose_name}: {row}")

    def show(self, request: HttpRequest, template: str, **context: object) -> HttpResponse:
        frame = {**self.admin_site.each_context(request), "opts": self.opts, "title": self.title}
        return TemplateResponse(request, f"admin/{template}.html", frame | context)


class Records(Listing):
    """Rows that are never edited field by field. `page` shows one, and takes the actions on it."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        return self.page(request, row)

    def page(self, request: HttpRequest, row: Any) -> HttpResponse:
        return redirect(self.address)
