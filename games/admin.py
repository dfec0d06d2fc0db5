from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from games.models import Job


@admin.register(Job)
class JobAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["run_at", "attempts", "error"]
    ordering = ["-attempts", "run_at"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission
