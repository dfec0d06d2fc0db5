"""The moment before a deal, in which browsers commit to their randomness and then reveal it."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.fair import commit_to
from engine.fair.scheme import Hex
from games.core.chains import Chain, commitment_to
from games.core.declined import Declined
from games.models import NextSecret, Shuffle, Stage, Table
from games.models.fair import new_secret

from .locking import locked_table, seat_of

NOT_COMMITTED = _("That is not the randomness that this seat committed to.")


def next_commitment(table_id: int) -> Hex | None:
    """What the table's next match will be dealt from. None while a match runs, or if the table has gone."""
    with transaction.atomic():
        table = Table.objects.select_for_update().filter(pk=table_id).first()
        if table is None or (table.match and not table.match.finished_at):
            return None
        return commitment_to(NextSecret.objects.get_or_create(table=table)[0].secret)


def expects_pages(table: Table) -> bool:
    """Whether a match that begins now has browsers to wait for.

    Either one has asked for the commitment, or the table was made for this match and its pages are loading.
    """
    return NextSecret.objects.filter(table=table).exists() or not (table.code or table.matches.exists())


def open_shuffle(table: Table, first_hand: int) -> None:
    """Call it with the table locked."""
    promised = NextSecret.objects.filter(table=table)
    people = table.seats.exclude(player=None).values_list("number", flat=True)
    assert table.match
    table.match.shuffles.create(
        first_hand=first_hand,
        secret=promised.values_list("secret", flat=True).first() or new_secret(),
        contributions=[[seat, None, None] for seat in people],
    )
    promised.delete()


def contribute(table_id: int, player_id: int | None, commitment: Hex | None, randomness: Hex | None) -> None:
    """Takes either or both. What comes too late is left out, which the page sees for itself."""
    with locked_table(table_id) as table:
        seat = seat_of(table, player_id).number
        shuffle = Shuffle.objects.filter(match=table.match_id).exclude(stage=Stage.DEALT).first()
        given = shuffle and next((given for given in shuffle.contributions if given[0] == seat), None)
        if not (shuffle and given):
            return
        if commitment and shuffle.stage == Stage.COMMITTING:
            given[1] = commitment  # a reload, or a second tab, may still change it
            if not Chain.of(shuffle).awaited:
                shuffle.stage, shuffle.since = Stage.REVEALING, timezone.now()
        if randomness and given[1] and shuffle.stage == Stage.REVEALING:
            if commit_to(randomness) != given[1]:
                raise Declined(NOT_COMMITTED)
            given[2] = randomness
        shuffle.save()


def close_commitments(table_id: int, shuffle_id: int) -> None:
    """Goes on without those who have not committed."""
    with locked_table(table_id):
        committing = Shuffle.objects.filter(pk=shuffle_id, stage=Stage.COMMITTING)
        committing.update(stage=Stage.REVEALING, since=timezone.now())


@transaction.atomic
def discard_secrets() -> None:
    """After a restore. Players may have seen, since the backup, the decks that its secrets would give."""
    NextSecret.objects.all().delete()
    Table.objects.update(restored_at=timezone.now(), version=F("version") + 1)
    for shuffle in Shuffle.objects.filter(match__finished_at=None, cut_after=None):
        if shuffle.stage != Stage.DEALT:
            shuffle.secret, shuffle.stage = new_secret(), Stage.COMMITTING
            shuffle.contributions = [[seat, None, None] for seat, *_given in shuffle.contributions]
        else:
            shuffle.cut_after = min(shuffle.match.hands.count(), Chain.of(shuffle).last_hand)
        shuffle.save()
