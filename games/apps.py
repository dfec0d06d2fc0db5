from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.signals import guest_claimed, identity_changed, sessions_changed

        from .people.merging import merge
        from .people.sockets import recheck_sockets, show_new_identity
        from .signals import match_finished
        from .stats.counting import count_at_a_finish

        identity_changed.connect(show_new_identity)
        guest_claimed.connect(merge)
        sessions_changed.connect(recheck_sockets)
        match_finished.connect(count_at_a_finish)
