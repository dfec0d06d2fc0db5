from contextlib import suppress

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import identity_changed
from games.core.declined import Declined
from games.core.signals import match_finished
from games.scorekeeper.writing import sheet_changed

from .jobs import advance_soon
from .models import Stage, State, Tie
from .organising import free_pairs, undo_what_follows
from .running import changing
from .ties import winner_of, wins_in


@receiver(match_finished)
def count_match(match_id: int, **signal: object) -> None:
    for cup_id in Tie.objects.filter(matches=match_id).values_list("cup", flat=True):
        advance_soon(cup_id)


@receiver(sheet_changed)
def count_sheet(sheet_id: int, **signal: object) -> None:
    """A correction can take back a result, until the next match has begun."""
    own = Tie.objects.filter(sheet=sheet_id).exclude(cup__stage=Stage.CANCELLED)
    for cup_id in own.values_list("cup", flat=True):
        with suppress(Declined), changing(cup_id) as cup:
            for tie in own.filter(state=State.PLAYED):
                if (winner := winner_of(wins_in(tie), tie.best_of)) != tie.winner:
                    undo_what_follows(cup, tie)
                    if winner is None:
                        free_pairs(cup, tie)
                    own.update(state=State.PLAYING, winner=None)


@receiver(identity_changed)
def show_new_name(player: Player, **signal: object) -> None:
    live = player.cup_entries.filter(cup__stage__in=(Stage.OPEN, Stage.RUNNING))
    for cup_id in live.values_list("cup", flat=True):
        advance_soon(cup_id)
