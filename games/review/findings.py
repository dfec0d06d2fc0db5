"""A match's review: the choices that go to the engine, and its findings as people read them."""

from functools import cache
from typing import NamedTuple

from django.utils.functional import Promise

from engine.bots import policed, reason_for
from engine.review import Choice, Finding
from engine.rules import Hand, seat_view, team_of
from games.core.finished import FinishedMatch
from games.core.state import Person
from games.hints.wording import explanation
from games.models import MadeBy
from games.screen.seats import spoken

from .models import Review
from .place import Place


class Mistake(NamedTuple):
    place: Place  # just before it, with only the cards that its maker could see
    person: Person
    trick: int  # 0 during the calls
    made: str  # a card, or a key of `words.WORDS`
    better: str
    points: int
    reason: Promise
    cost_nothing: bool  # its team took every trick, so no other card could have won more


def choices_in(finished: FinishedMatch) -> list[Choice]:
    """The calls and cards that people chose themselves. A foul is no choice that the expert weighs."""
    return [
        Choice(hand.number, move, view, entry.token)
        for hand in finished.hands
        for move, (position, entry) in enumerate(zip(hand.positions(), hand.entries, strict=False))
        if entry.made_by == MadeBy.PERSON and not position.is_closing
        if entry.token in (view := policed(seat_view(position, entry.seat))).legal
    ]


def mistakes_in(finished: FinishedMatch, review: Review | None) -> list[Mistake]:
    """The dearest first."""

    @cache
    def positions(number: int) -> list[Hand]:
        return finished.hands[number - 1].positions()

    def mistake(finding: Finding) -> Mistake:
        hand = finished.hands[finding.hand - 1]
        seat, token, _ = hand.entries[finding.move]
        view = policed(seat_view(positions(finding.hand)[finding.move], seat))
        takings = hand.result.takings if hand.result else None
        return Mistake(
            Place(finding.hand, finding.move, seat, open=False),
            finished.person(seat, hand.first_seq + finding.move),
            trick=len(view.tricks) + 1 if view.trick else 0,
            made=spoken(token, view),
            better=spoken(finding.better, view),
            points=round(finding.loss),
            reason=explanation(view, finding.better, reason_for(view, finding.better), finding.equal),
            cost_nothing=bool(view.trick and takings and takings.kaboot == team_of(seat)),
        )

    return [mistake(Finding(**stored)) for stored in review.findings] if review else []


def by_player(
    finished: FinishedMatch, mistakes: list[Mistake], first: int | None
) -> dict[Person, list[Mistake]]:
    """Everyone who made a move, with seat `first` first."""
    people = {
        finished.person(entry.seat, seq)
        for hand in finished.hands
        for seq, entry in enumerate(hand.entries, hand.first_seq)
        if entry.made_by == MadeBy.PERSON
    }
    in_order = sorted(people, key=lambda person: ((person.seat - (first or 0)) % 4, person.name))
    return {person: [one for one in mistakes if one.person == person] for person in in_order}
