from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.signals import identity_changed

        from .signals import match_finished
        from .stats.counting import count_at_a_finish
        from .tables.seating import show_new_identity

        identity_changed.connect(show_new_identity)
        match_finished.connect(count_at_a_finish)
