from importlib import import_module
from importlib.util import find_spec

from django.apps import AppConfig, apps
from django.contrib.admin.apps import SimpleAdminConfig
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"
    default = True

    def ready(self) -> None:
        from .rights import make_group

        post_migrate.connect(make_group, self)


class AdminConfig(SimpleAdminConfig):
    """Only our own apps add to the admin. The libraries' pages would show tokens and addresses."""

    default = False
    default_site = "moderation.sites.ModerationSite"

    def ready(self) -> None:
        super().ready()
        ours = [app.name for app in apps.get_app_configs() if app.name.partition(".")[0] == "games"]
        for name in ("moderation", *ours):
            if find_spec(f"{name}.admin"):
                import_module(f"{name}.admin")
