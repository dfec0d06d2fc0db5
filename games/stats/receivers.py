from django.dispatch import receiver

from games.core.signals import match_finished

from .counting import count_in_turn


@receiver(match_finished)
def count_at_once(match_id: int, **signal: object) -> None:
    count_in_turn(match_id)
