from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _


class LimitedSignIn(AdminAuthenticationForm):
    """Counts each try against allauth's limit on wrong passwords, which the admin would otherwise bypass."""

    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": _("That is not a moderator's email and password."),
    }

    def clean(self) -> dict[str, Any]:
        get_adapter().pre_authenticate(self.request, username=self.cleaned_data.get("username", ""))
        return super().clean()


class ModerationSite(admin.AdminSite):
    site_header = site_title = index_title = _("Moderation")
    login_form = LimitedSignIn

    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        """A feature's plain `ModelAdmin` gets the look of the rest, and its changes go in the audit trail."""
        from .admin.base import Listing  # that package registers with this site as it loads

        if not issubclass(admin_class or admin.ModelAdmin, Listing):
            admin_class = type("FeatureAdmin", (admin_class, Listing) if admin_class else (Listing,), {})
        super().register(model_or_iterable, admin_class, **options)

    def get_urls(self) -> list[Any]:
        """Without two views that look up rows of any model, and a password form that has no rate limit."""
        unwanted = ("autocomplete", "view_on_site", "password_change", "password_change_done")
        return [url for url in super().get_urls() if getattr(url, "name", "") not in unwanted]

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        from .admin.figures import figures_for

        sections = [section for section in self._registry.values() if section.has_view_permission(request)]
        return super().index(request, {"figures": figures_for(request), "sections": sections})

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> TemplateResponse:
        return self.index(request)
