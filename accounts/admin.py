from typing import TYPE_CHECKING, Any

from allauth.account.adapter import get_adapter
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.admin import UserAdmin

from .models import Player, User

if TYPE_CHECKING:
    _PlayerAdmin = admin.ModelAdmin[Player]
else:
    _PlayerAdmin = admin.ModelAdmin


class LimitedSignIn(AdminAuthenticationForm):
    """Counts each try against allauth's limit on wrong passwords, which the admin would otherwise bypass."""

    def clean(self) -> dict[str, Any]:
        get_adapter().pre_authenticate(self.request, username=self.cleaned_data.get("username", ""))
        return super().clean()


admin.site.login_form = LimitedSignIn
admin.site.register(User, UserAdmin)


@admin.register(Player)
class PlayerAdmin(_PlayerAdmin):
    list_display = ["name", "user", "created_at"]
    list_select_related = ["user"]
    search_fields = ["name", "user__email"]
    fields = ["name", "avatar"]
