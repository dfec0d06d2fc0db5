"""The guide's pictures and worked examples. Only the positions are written here: the engine does the rest."""

from django.utils.translation import gettext_lazy as _

from engine.rules import CLASSIC, MAJLIS, Contract, Rules, Suit, Takings, Trick, score_hand
from engine.rules.cards import DECK, POINTS, strongest_first
from engine.rules.projects import CARD_POINTS, best_projects
from engine.rules.tricks import duty
from games.screen.scores import hand_sheet

Example = dict[str, object]

_SUN, _HOKM = Contract("sun", buyer=0), Contract("hokm", buyer=0, trump="H")


def ladder(suit: Suit, trump: Suit | None) -> list[tuple[str, int]]:
    """A suit from its strongest card down, each with its points."""
    return [(c, POINTS[trump][c]) for c in strongest_first((c for c in DECK if c[1] == suit), trump)]


def tricks() -> list[Example]:
    """Hearts are trumps, and the reader is next to play."""
    positions = [
        (_("You hold the suit that was led, so you follow it."), "KS", "AS 7S JH 9D"),
        (_("You have no spade and an opponent is winning, so you cut."), "AS", "QH 8H AD 9C"),
        (_("An opponent has cut, so you go higher."), "AS 8S TH", "9H 7H KD 9C"),
        (_("Your partner is winning and you play last, so any card will do."), "7S AS 9S", "9H TD KD 8C"),
    ]
    examples: list[Example] = []
    for text, played, held in positions:
        legal, _reason = duty(CLASSIC, _HOKM, Trick(0, tuple(played.split())), held.split())
        examples.append(
            {"text": text, "played": played.split(), "held": [(c, c in legal) for c in held.split()]}
        )
    return examples


def projects() -> list[Example]:
    shapes = [
        (_("Three in a row, in one suit"), "9S 8S 7S"),
        (_("Four in a row"), "QH JH TH 9H"),
        (_("Five in a row"), "AC KC QC JC TC"),
        (_("Four Tens, Jacks, Queens or Kings, or four Aces in Hokm"), "KS KH KC KD"),
        (_("Four Aces, in Sun"), "AS AH AC AD"),
    ]
    examples: list[Example] = []
    for text, cards in shapes:
        kind = best_projects(cards.split(), None)[0].kind
        examples.append({"text": text, "cards": cards.split(), "kind": kind, "points": CARD_POINTS[kind]})
    return examples


def hands() -> list[Example]:
    """In each, the reader's team is the buyer."""
    return [
        _scored(
            _("We buy Hokm and make it, so each team keeps its own."), CLASSIC, Takings(_HOKM, (104, 58))
        ),
        _scored(
            _("We buy Sun and take more in tricks, but their Fifty puts them ahead. They get everything."),
            CLASSIC,
            Takings(_SUN, (80, 50), projects=((), ("50",))),
        ),
        _scored(
            _("We take every trick, with a Sira."),
            CLASSIC,
            Takings(_SUN, (130, 0), projects=(("sira",), ()), kaboot=0),
        ),
    ]


def majlis_hands() -> list[Example]:
    tie = Takings(_HOKM, (81, 81))
    return [
        _scored(_("An exact tie in Classic: the buy is lost."), CLASSIC, tie),
        _scored(_("The same tie in Majlis: the buy is made."), MAJLIS, tie),
        _scored(
            _("They double our Hokm and we make it, with a Sira."),
            MAJLIS,
            Takings(_HOKM._replace(level=2), (95, 67), projects=(("sira",), ())),
        ),
    ]


def _scored(text: object, rules: Rules, takings: Takings) -> Example:
    return {"text": text, **hand_sheet(score_hand(rules, takings), us=0)}
