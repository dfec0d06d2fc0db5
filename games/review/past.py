"""A finished match, read back from the log. Nothing in this package reaches a match by another way."""

from itertools import accumulate
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.rules import Card, Hand, Pair, Result, Rules, Seat
from games.live.state import Entry
from games.models import Match, Participant
from games.screen.scene import Person
from games.stored import load_result, load_rules


class PastHand(NamedTuple):
    rules: Rules
    number: int
    dealer: Seat
    deck: list[Card]
    first_seq: int
    before: Pair  # the score
    entries: list[Entry]
    result: Result | None  # none if the match was conceded or abandoned during it

    @property
    def after(self) -> Pair:
        points = self.result.points if self.result else (0, 0)
        return self.before[0] + points[0], self.before[1] + points[1]

    def positions(self) -> list[Hand]:
        """The hand as it was dealt, and after each move."""
        dealt = Hand.dealt(self.rules, self.dealer, self.deck, self.before)
        return list(accumulate(self.entries, lambda hand, move: hand.after(*move[:2]), initial=dealt))


class Past(NamedTuple):
    match: Match
    hands: list[PastHand]
    people: list[Participant]

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((one.seat for one in self.people if player_id and one.player_id == player_id), None)

    def person(self, seat: Seat, seq: int | None = None) -> Person:
        """Who held a seat at move `seq` of the match, or else who held it last."""
        holders = [one for one in self.people if one.seat == seat and (seq is None or one.held_at(seq))]
        if not holders:
            return Person(seat, "", "")
        player = max(holders, key=lambda one: one.first_seq).player
        return (
            Person(seat, player.name, player.avatar) if player else Person(seat, _("A former player"), "gone")
        )


def replayable() -> QuerySet[Match]:
    """Practice is left out, since its deals were not made for it and may be in play at another table."""
    return Match.objects.filter(finished_at__isnull=False, practice="")


def load_past(match: Match) -> Past:
    rules = load_rules(match.rules)
    entries: dict[int, list[Entry]] = {}
    for hand_id, *move in match.moves.values_list("hand", "seat", "token", "made_by"):
        entries.setdefault(hand_id, []).append(Entry._make(move))
    hands: list[PastHand] = []
    for row in match.hands.all():
        hands.append(
            PastHand(
                rules,
                row.number,
                row.dealer,
                row.deck.split(),
                row.first_seq,
                before=hands[-1].after if hands else (0, 0),
                entries=entries.get(row.pk, []),
                result=row.result and load_result(row.result),
            )
        )
    return Past(match, hands, list(match.participants.select_related("player")))
