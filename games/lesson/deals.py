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


# U+FE0E keeps phones from drawing a suit's sign as an emoji.
SUN = SetDeal(
    "AS TS AH KS 8S 9H 7S QH TD JS KH 8D 7C 7D 9D 8C AC 9C QD QC AD 8H TC QS TH JC 7H JD KC 9S JH KD",
    (
        Stage("sun", _("Whoever buys gets the face-up card, and must win most of the points. With Aces (A), buy Sun: all suits are equal, and the highest wins.")),
        Stage("AS", _("You lead, then each player adds a card of your suit. The highest takes the trick. Nothing beats an Ace.")),
        Stage("8S 7S 9S TS", _("Your trick, so lead again. The order is Ace A, 10, King K, Queen Q, Jack J, 9, 8, 7. Your Ten is now the top spade ♠\ufe0e.")),
        Stage("QS 7H JS 7C", _("Your partner sits opposite, and your tricks count together. Lead a small club ♣\ufe0e and let them win one.")),
        Stage("8C AC QC QH KH AH", _("Hearts ♥\ufe0e were led, and you must follow suit if you can, so your other cards are dimmed. Beat the King (K) with your Ace.")),
        Stage("9H 8H", _("Cards score: Ace 11, Ten 10, King (K) 4, Queen (Q) 3, Jack (J) 2, the rest nothing. So losing this Eight costs little.")),
        Stage("TH 9C JH KS JD 8D 7D", _("You have no spades ♠\ufe0e, so you may throw any card, but it cannot win. Give them nothing: throw the Seven.")),
        Stage("JC KC QD TC", _("Win with your Ten. Your last card will then play itself, and the last trick is worth 10 more.")),
    ),
    "AD 9D TD KD",
    _("The score sheet adds up each team's card points. In Sun they are rounded and divided by 5. The first to 152 wins."),
)  # fmt: skip

HOKM = SetDeal(
    "AS 8S 7H 7S 8H 9D QS 9S 8D 9H KH QH 9C JC 7C QC JD KC AD 7D JH KS AH TD TS KD AC JS TH QD TC 8C",
    (
        Stage("pass pass pass hokm", _("Three passed: they will not buy. Hokm makes the face-up suit trumps, which beat all others. You are rich in hearts ♥\ufe0e: buy it.")),
        Stage("pass pass pass AS 7S 9S QH", _("Your K, Q and J of hearts ♥\ufe0e in a row are a Sira, which scores extra. With no spades ♠\ufe0e you must cut: any trump beats even an Ace.")),
        Stage("JH", _("Your cut took the trick. Now lead the Jack (J): in trumps it is the best card, worth 20.")),
        Stage("7H 8H TH 9H", _("The Nine is the second-best trump, worth 14, and beats the Ace. Lead it to draw their last trump.")),
        Stage("AH 9D 8D AD", _("They have no trumps left to cut with, so your Ace of diamonds ♦\ufe0e is safe. Cash it.")),
        Stage("TD KD JD 7D", _("Keep your last trump for later, and lead a card that costs nothing.")),
        Stage("8S 7C QD KC 8C", _("The Ace of clubs ♣\ufe0e has not been played, and could take your Ten. Follow with the Eight.")),
        Stage("9C AC TS JS TC", _("Your partner is winning, so there is no need to cut. Give them your Ten: 10 points for your team.")),
    ),
    "KS QC QS KH JC",
    _("Hokm divides by 10. Your Sira adds 2, and so does Baloot: the King and Queen of trumps. A buy that fails scores nothing."),
)  # fmt: skip

DEALS = (SUN, HOKM)
