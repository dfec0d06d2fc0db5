"""Trying a hand again: a practice match that is a copy of the real one, as far as the chosen move."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from engine.rules import Pair, team_of
from games.core.finished import FinishedHand, FinishedMatch
from games.core.stored import dump_result
from games.models import Hand, MadeBy, Match, Move, Table
from games.tables.matches import create_match
from games.tables.opening import open_table
from games.tables.setup import preferred_setup

from .models import Retry
from .modes import RetryMode
from .place import Place


@transaction.atomic
def try_again(finished: FinishedMatch, place: Place, player: Player) -> Table:
    """The earlier hands come too, since the score decides what may be doubled."""
    *earlier, hand = finished.hands[: place.hand]
    is_over = hand.result and place.move >= len(hand.entries)
    kept = [] if is_over else hand.entries[: place.move]  # a hand that is over is tried from its deal

    setup: dict[str, Any] = preferred_setup(player) | {"rules": hand.rules}
    table = open_table(RetryMode, {place.seat: player.pk}, **setup)
    match = create_match(table)
    match.score_0, match.score_1 = hand.before
    match.save()
    _copy([*earlier, hand._replace(entries=kept, result=None)], match)
    Retry.objects.create(
        match=match, original=finished.match, hand=place.hand, move=len(kept), seat=place.seat
    )
    return table


def _copy(hands: list[FinishedHand], match: Match) -> None:
    """The moves become the computer's, since nobody at this table made them."""
    rows = Hand.objects.bulk_create(
        Hand(
            match=match,
            number=hand.number,
            dealer=hand.dealer,
            deck=" ".join(hand.deck),
            first_seq=hand.first_seq,
            **({"result": dump_result(hand.result)} if hand.result else {}),
        )
        for hand in hands
    )
    now = timezone.now()
    Move.objects.bulk_create(
        Move(match=match, hand=row, seq=seq, seat=seat, token=token, made_by=MadeBy.BOT, made_at=now)
        for hand, row in zip(hands, rows, strict=True)
        for seq, (seat, token, _) in enumerate(hand.entries, hand.first_seq)
    )


def comparison(retry: Retry) -> dict[str, object]:
    """The hand's points as they were and as they are now, the player's team first."""
    us = team_of(retry.seat)

    def points(match: Match) -> Pair | None:
        stored = match.hands.get(number=retry.hand).result
        return (stored["points"][us], stored["points"][1 - us]) if stored else None

    then, now = points(retry.original), points(retry.match)
    gain = (now[0] - now[1]) - (then[0] - then[1]) if then and now else None
    return {"then": then, "now": now, "gain": gain, "points": abs(gain or 0)}
