"""What the table tells the features built on it."""

from django.db import transaction
from django.dispatch import Signal

#: Sent with `match_id` after the commit that won, conceded or abandoned a match. A crash can lose it.
match_finished = Signal()
#: Sent with `table` and `player_id`, inside the transaction in which someone has sat down.
player_seated = Signal()


def announce_finish(match_id: int) -> None:
    transaction.on_commit(lambda: match_finished.send(None, match_id=match_id), robust=True)
