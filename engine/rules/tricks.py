"""A trick: who wins it, and which cards may be played to it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from .cards import DECK, STRENGTH, Card, Suit
from .contract import Contract
from .presets import Rules
from .refusal import Reason
from .seats import Seat


class Trick(NamedTuple):
    leader: Seat
    cards: tuple[Card, ...] = ()
    ekka: bool = False  # the lead was announced as an Ekka

    @property
    def turn(self) -> Seat:
        return (self.leader + len(self.cards)) % 4

    def plays(self) -> list[tuple[Seat, Card]]:
        return [((self.leader + place) % 4, card) for place, card in enumerate(self.cards)]

    def card_of(self, seat: Seat) -> Card | None:
        place = (seat - self.leader) % 4
        return self.cards[place] if place < len(self.cards) else None

    def best(self, trump: Suit | None) -> Card:
        """The card that is winning so far."""
        strength, best = STRENGTH[trump], self.cards[0]
        for card in self.cards[1:]:
            if (card[1] == best[1] or card[1] == trump) and strength[card] > strength[best]:
                best = card
        return best

    def winner(self, trump: Suit | None) -> Seat:
        return (self.leader + self.cards.index(self.best(trump))) % 4


def is_ekka(card: Card, trump: Suit | None, earlier: Iterable[Trick]) -> bool:
    """Whether a card led in Hokm is the highest of its plain suit that no earlier trick holds."""
    if trump is None or card[1] == trump:
        return False
    strength = STRENGTH[trump]
    gone = {played for trick in earlier for played in trick.cards}
    return all(c in gone for c in DECK if c[1] == card[1] and strength[c] > strength[card])


def duty(rules: Rules, contract: Contract, trick: Trick, held: Collection[Card]) -> tuple[list[Card], Reason]:
    """The cards of `held` that may be played, and why the others may not."""
    trump = contract.trump
    if not trick.cards:
        plain = [card for card in held if card[1] != trump] if contract.locked else None
        return plain or list(held), Reason.LOCKED

    led = trick.cards[0][1]
    following = [card for card in held if card[1] == led]
    if following and led != trump:
        return following, Reason.MUST_FOLLOW
    trumps = [card for card in held if card[1] == trump]
    if not trumps:
        return list(held), Reason.NOT_HELD

    best = trick.best(trump)
    partner_winning = trick.cards.index(best) == len(trick.cards) - 2
    higher = [card for card in trumps if STRENGTH[trump][card] > STRENGTH[trump][best]]
    if following:
        if higher and (rules.overtrump_partner or not partner_winning):
            return higher, Reason.MUST_OVERTRUMP
        return trumps, Reason.MUST_FOLLOW
    if partner_winning:
        must_cut = rules.ekka and len(trick.cards) == 2 and not trick.ekka
        return trumps if must_cut else list(held), Reason.MUST_CUT
    if higher:
        return higher, Reason.MUST_OVERTRUMP if best[1] == trump else Reason.MUST_CUT
    return trumps if rules.undertrump else list(held), Reason.MUST_CUT
