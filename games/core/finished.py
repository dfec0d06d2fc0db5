"""A finished match, read back from the log, and who may see its cards. Nothing reads them another way."""

from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.rules import Card, Hand, Pair, Result, Rules, Seat
from games.models import Match, Participant

from .modes import mode_of
from .state import LoggedMove, Person, bot_face
from .stored import load_result, load_rules


class FinishedHand(NamedTuple):
    rules: Rules
    number: int
    dealer: Seat
    deck: list[Card]
    first_seq: int
    before: Pair  # the score
    entries: list[LoggedMove]
    result: Result | None  # none if the match was conceded or abandoned during it

    @property
    def after(self) -> Pair:
        points = self.result.points if self.result else (0, 0)
        return self.before[0] + points[0], self.before[1] + points[1]

    def positions(self) -> list[Hand]:
        """The hand as it was dealt, and after each move."""
        dealt = Hand.dealt(self.rules, self.dealer, self.deck, self.before)
        return list(accumulate(self.entries, lambda hand, move: hand.after(*move[:2]), initial=dealt))


class FinishedMatch(NamedTuple):
    match: Match
    hands: list[FinishedHand]
    people: list[Participant]

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((one.seat for one in self.people if player_id and one.player_id == player_id), None)

    def person(self, seat: Seat, seq: int | None = None) -> Person:
        """Who held a seat at move `seq` of the match, or else who held it last."""
        holders = [one for one in self.people if one.seat == seat and (seq is None or one.held_at(seq))]
        if not holders:
            return Person(seat, "", bot_face(seat))
        player = max(holders, key=lambda one: one.first_seq).player
        return (
            Person(seat, player.name, player.avatar) if player else Person(seat, _("A former player"), "gone")
        )


def may_see_cards(match: Match, player_id: int | None) -> bool:
    return match.finished_at is not None and mode_of(match).shows_cards_to(match, player_id)


def open_finished(slug: str, player_id: int | None) -> FinishedMatch | None:
    """For one viewer. None if there is no such match, or its cards are not theirs to see."""
    match = Match.objects.filter(slug=slug.lower()).first()
    return load_finished(match) if match and may_see_cards(match, player_id) else None


def load_finished(match: Match) -> FinishedMatch:
    """Ask `may_see_cards` before showing it to anyone."""
    rules = load_rules(match.rules)
    entries: dict[int, list[LoggedMove]] = {}
    for hand_id, *move in match.moves.values_list("hand", "seat", "token", "made_by"):
        entries.setdefault(hand_id, []).append(LoggedMove._make(move))
    hands: list[FinishedHand] = []
    for row in match.hands.all():
        hands.append(
            FinishedHand(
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
    return FinishedMatch(match, hands, list(match.participants.select_related("player")))
