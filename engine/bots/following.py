"""Which card to add to a trick."""

from ..rules import Card
from ..rules.cards import SUITS
from .counting import Count
from .weighing import best_card

SURE = 0.8  # the chance from which a trick counts as partner's
VOID = 9  # card points for emptying a plain suit, which a trump can then cut


def follow(count: Count) -> Card:
    return best_card(count, _decent_cards(count), _discard)


def _decent_cards(count: Count) -> list[Card]:
    """The legal cards less those that a partner would not forgive, unless there are no others."""
    cards, led, trump = list(count.view.legal), count.trick.cards[0][1], count.trump
    plain_aces = {"A" + suit for suit in SUITS if suit != trump}
    partners = _partners_chance(count)
    if partners > SURE or (partners > 0 and count.is_master(count.trick.best(trump))):
        cards = _without(cards, {card for card in cards if card[1] == trump})
    if partners > SURE:
        return _without(cards, plain_aces)
    if led != trump and _ace_may_follow(count):
        cards = _without(cards, {"T" + led})
    return _without(cards, plain_aces - {"A" + led})  # a thrown Ace says "I hold the rest of this suit"


def _without(cards: list[Card], unwanted: set[Card]) -> list[Card]:
    return [card for card in cards if card not in unwanted] or cards


def _partners_chance(count: Count) -> float:
    """The chance that the card partner has played takes the trick."""
    trick = count.trick
    if trick.winner(count.trump) != count.partner:
        return 0
    to_play = count.opponents[:1] if len(trick.cards) == 2 else ()
    return count.stands(trick.best(count.trump), trick.cards[0][1], to_play)


def _ace_may_follow(count: Count) -> bool:
    ten = "T" + count.trick.cards[0][1]
    return len(count.trick.cards) < 3 and count.holds(count.opponents[0], count.above(ten)) > 0


def _discard(count: Count, card: Card) -> float:
    """Throw points to partner, short of a winner; otherwise throw from a short suit."""
    if card[1] in (count.trick.cards[0][1], count.trump):
        return 0
    length = len(count.mine[card[1]])
    can_cut = count.trump is not None and bool(count.mine[count.trump])
    gift = _partners_chance(count) > SURE and not count.is_master(card)
    return gift * count.points[card] + VOID * (can_cut and length == 1) - length
