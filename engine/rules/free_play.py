"""Free play: its moves, what makes a card a foul, and what makes a Sawa true."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product

from .cards import DECK, Card, Suit
from .contract import Contract
from .deal import Holdings
from .presets import Rules
from .projects import best_projects
from .seats import SEATS, Seat, team_of
from .tricks import Trick, duty

DECLARE, SAWA, CLOSE, QAYD = "declare", "sawa", "close", "qayd:"
MOVES = (DECLARE, SAWA, CLOSE, *(QAYD + name for name in (*DECK, SAWA)))


def words_on_turn(
    trick: Trick, held: Collection[Card], trump: Suit | None, declared: bool
) -> tuple[str, ...]:
    """What a seat may say in place of its card."""
    if len(held) == 8:
        return (DECLARE,) if not declared and best_projects(held, trump) else ()
    return (SAWA,) if not trick.cards and 2 <= len(held) <= 4 else ()


def accusations(seat: Seat, tricks: Sequence[Trick], claimer: Seat | None) -> tuple[str, ...]:
    """`tricks` ends with the unfinished one, if there is one."""
    if not tricks or len(tricks[0].cards) < 4 or (claimer is not None and team_of(claimer) == team_of(seat)):
        return ()
    theirs = [card for trick in tricks for by, card in trick.plays() if team_of(by) != team_of(seat)]
    return tuple(QAYD + name for name in theirs + [SAWA] * (claimer is not None))


def plays_of(tricks: Sequence[Trick]) -> Iterator[tuple[Trick, Seat, Card]]:
    """Each card in order, with its trick as it stood before it."""
    for trick in tricks:
        for place, (seat, card) in enumerate(trick.plays()):
            yield trick._replace(cards=trick.cards[:place]), seat, card


def foul_of(
    rules: Rules, contract: Contract, before: Trick, held: Collection[Card], card: Card
) -> str | None:
    """The kind of foul, if it is one. A card that is a foul beside some of a hand is one beside all of it."""
    if card in duty(rules, contract, before, held)[0]:
        return None
    if not before.cards:
        return "locked"
    led = before.cards[0][1]
    if card[1] != led and any(other[1] == led for other in held):
        return "revoke"
    return "no_cut" if card[1] != contract.trump else "no_overtrump"


def beats(card: Card, lead: Card, trump: Suit | None) -> bool:
    return Trick(0, (lead, card)).best(trump) == card


def is_true_sawa(contract: Contract, held: Holdings, claimer: Seat) -> bool:
    """While the lead is winning, a seat may play any card of its suit, or with none any card at all.

    The rules narrow that choice only for a seat that can beat the lead, which is already the claim's end.
    """
    trump = contract.trump

    @cache
    def left_after(cards: frozenset[Card], lead: Card) -> list[frozenset[Card]]:
        """Each hand that a seat may be left with. None if it can take the trick."""
        choices = [card for card in cards if card[1] == lead[1]] or cards
        return [] if any(beats(card, lead, trump) for card in choices) else [cards - {c} for c in choices]

    @cache
    def wins(mine: frozenset[Card], others: tuple[frozenset[Card], ...]) -> bool:
        for lead in [card for card in mine if not (contract.locked and card[1] == trump)] or mine:
            replies, rest = [left_after(cards, lead) for cards in others], mine - {lead}
            if all(replies) and (not rest or all(wins(rest, hands) for hands in product(*replies))):
                return True
        return False

    return wins(frozenset(held[claimer]), tuple(frozenset(held[seat]) for seat in SEATS if seat != claimer))
