from django.dispatch import receiver

from games.core.signals import match_finished

from .counting import count_finished

#: The most that the live game's thread counts as a match ends. A backlog is left to the job.
AT_A_FINISH = 3


@receiver(match_finished)
def count_at_once(**signal: object) -> None:
    count_finished(AT_A_FINISH)
