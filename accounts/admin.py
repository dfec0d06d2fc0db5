from typing import TYPE_CHECKING

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from .models import Player, User

if TYPE_CHECKING:
    _PlayerAdmin = admin.ModelAdmin[Player]
else:
    _PlayerAdmin = admin.ModelAdmin

admin.site.register(User, UserAdmin)


@admin.register(Player)
class PlayerAdmin(_PlayerAdmin):
    list_display = ["name", "created_at"]
    search_fields = ["name"]
    fields = ["name", "avatar"]
