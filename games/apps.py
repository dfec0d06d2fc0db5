from django.apps import AppConfig, apps
from django.utils.module_loading import autodiscover_modules

#: The modules by which an installed app plugs in. docs/recipes.md shows each.
PLUGS = ("modes", "panels", "topics", "jobs", "player_data", "receivers", "alerts")


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        autodiscover_modules(*PLUGS)


def features() -> list[AppConfig]:
    return [app for app in apps.get_app_configs() if app.name.startswith("games.")]
