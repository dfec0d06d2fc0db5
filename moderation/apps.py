from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, pre_delete


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from games.people.signals import exporting, merging

        from . import people
        from .rights import make_group

        merging.connect(people.merge)
        exporting.connect(people.export)
        pre_delete.connect(people.forget_moderator, settings.AUTH_USER_MODEL)
        post_migrate.connect(make_group, self)
