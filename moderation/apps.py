from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from games.people.signals import exporting, merging

        from . import people
        from .rights import make_group

        merging.connect(people.merge)
        exporting.connect(people.export)
        post_migrate.connect(make_group, self)
