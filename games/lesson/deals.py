"""The lesson's two set deals, and every move in them. The learner is seat 0."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Stage(NamedTuple):
    """The moves that lead up to one of the learner's, that move, and what the coach says of it."""

    moves: str
    advice: Promise


class SetDeal(NamedTuple):
    deck: str
    stages: tuple[Stage, ...]
    ending: str  # the moves after the learner's last choice
    sheet: Promise

    @property
    def tokens(self) -> list[str]:
        return " ".join([*(stage.moves for stage in self.stages), self.ending]).split()


SUN = SetDeal(
    "AS TS AH KS 8S 9H 7S QH TD JS KH 8D 7C 7D 9D 8C AC 9C QD QC AD 8H TC QS TH JC 7H JD KC 9S JH KD",
    (
        Stage("sun", _("Whoever buys gets the face-up card, and must win most of the points. With Aces, buy Sun: a game with no trumps.")),
        Stage("AS", _("You lead, then each player adds a card of your suit. The highest takes the trick. Nothing beats an Ace.")),
        Stage("8S 7S 9S TS", _("Your trick, so you lead again. The order is Ace, Ten, King, Queen, Jack, 9, 8, 7. Your Ten is now the top spade.")),
        Stage("QS 7H JS 7C", _("Your partner sits opposite, and your tricks count together. Lead a small club and let them win one.")),
        Stage("8C AC QC QH KH AH", _("Hearts were led, and you must follow suit if you can, so your other cards are dimmed. Beat the King with your Ace.")),
        Stage("9H 8H", _("Cards score: Ace 11, Ten 10, King 4, Queen 3, Jack 2, the rest nothing. So losing this Eight costs little.")),
        Stage("TH 9C JH KS JD 8D 7D", _("You have no spades, so you may throw any card, but it cannot win. Give them nothing: throw the Seven.")),
        Stage("JC KC QD TC", _("Win with your Ten. Your last card will then play itself, and the last trick is worth 10 more.")),
    ),
    "AD 9D TD KD",
    _("The score sheet adds up each team's card points. In Sun they are rounded and divided by 5. The first to 152 wins."),
)  # fmt: skip

HOKM = SetDeal(
    "AS 8S 7H 7S 8H 9D QS 9S 8D 9H KH QH 9C JC 7C QC JD KC AD 7D JH KS AH TD TS KD AC JS TH QD TC 8C",
    (
        Stage("pass pass pass hokm", _("Three have passed. Hokm makes the face-up card's suit trumps, which beat every other suit. You are rich in hearts: buy it.")),
        Stage("pass pass pass AS 7S 9S QH", _("They are winning, and you have no spades. In Hokm you must then cut: any trump beats even an Ace.")),
        Stage("JH", _("Three cards in a row are a project, a Sira, and score extra. Now lead the Jack: in trumps it is the best card, worth 20.")),
        Stage("7H 8H TH 9H", _("The Nine is the second-best trump, worth 14, and beats the Ace. Lead it to draw their last trump.")),
        Stage("AH 9D 8D AD", _("They have no trumps left to cut with, so your Ace is safe. Cash it.")),
        Stage("TD KD JD 7D", _("Keep your last trump for later, and lead a card that costs nothing.")),
        Stage("8S 7C QD KC 8C", _("The Ace of clubs has not been played, and could take your Ten. Follow with the Eight.")),
        Stage("9C AC TS JS TC", _("Your partner is winning, so there is no need to cut. Give them your Ten: 10 points for your team.")),
    ),
    "KS QC QS KH JC",
    _("Hokm divides by 10. Your Sira adds 2, and so does Baloot: the King and Queen of trumps. A buy that fails scores nothing."),
)  # fmt: skip

DEALS = (SUN, HOKM)


def set_deck(number: int) -> tuple[str, ...] | None:
    return tuple(DEALS[number - 1].deck.split()) if number <= len(DEALS) else None
