from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.signals import identity_changed

        from .tables.seating import show_new_identity

        identity_changed.connect(show_new_identity)
