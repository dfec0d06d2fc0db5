"""The usual deal: the next key of a shuffle that is already made. `matches` deals in every other case."""

from django.db import transaction
from django.utils import timezone

from engine import rules
from games.core.announce import announce_on_commit, table_group
from games.core.chains import Chain
from games.core.news import Changed
from games.core.state import TableState
from games.models import Hand, Seat, Stage, Table

from .locking import NEW_HAND
from .moves import Overtaken
from .votes import Vote


def next_chain(state: TableState) -> Chain | None:
    """The shuffle that holds the next hand's key, if it is made."""
    assert state.progress
    chain = state.chains[-1] if state.chains else None
    is_ready = chain and chain.stage == Stage.DEALT and state.progress.hand_number < chain.last_hand
    return chain if is_ready else None


def deal_from_chain(state: TableState) -> TableState:
    """Reads nothing, and returns the next state. Raises `Overtaken` if the table has changed."""
    table, progress, chain = state.table, state.progress, next_chain(state)
    assert progress
    assert state.game
    assert chain
    number, dealer, version = progress.hand_number + 1, state.game.next_dealer, table.version + 1
    assert dealer is not None
    deck = chain.shuffle.deck(chain.key(number))
    with transaction.atomic():
        unchanged = Table.objects.filter(pk=table.id, version=table.version)
        if not unchanged.update(version=version, changed_at=timezone.now()):
            raise Overtaken
        hand = Hand.objects.create(
            match_id=progress.match_id,
            number=number,
            dealer=dealer,
            deck=" ".join(deck),
            first_seq=progress.seq,
        )
        # Only in free play does anyone pick a card, and only rooms keep the votes for the next hand.
        if table.rules.free_play or any(seat.votes - {Vote.NEXT} for seat in table.seats):
            Seat.objects.filter(table=table.id).update(**NEW_HAND)
        announce_on_commit(table_group(table.id), Changed(version))
    seats = tuple(seat._replace(votes=frozenset(), picking_until=0) for seat in table.seats)
    return state._replace(
        table=table._replace(version=version, seats=seats),
        progress=progress._replace(
            hand_id=hand.pk,
            hand_number=number,
            first_seq=progress.seq,
            moved_at=hand.dealt_at.timestamp(),
            entries=(),
        ),
        game=rules.Match(table.rules, progress.score).dealt(dealer, deck),
    )
