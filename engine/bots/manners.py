"""What a person expects of a partner. A few cards are ruled out, and the rest is favour in close choices."""

from ..rules import Card, SeatView
from .counting import Count
from .signals import Signal, partners_signals, signals

# In game points: the most that the expert will give up for each.
ANSWER = {Signal.ASKS: 0.3, Signal.SHOWS_STRENGTH: 0.05, Signal.REFUSES: -0.05}  # for leading that suit
SIGNAL = 0.03
ACCIDENT = 5  # times as much, for not asking for a suit that it cannot win
HABIT = 0.05
TRUST = 0.3  # for not cutting a trick that partner may yet win
GIFT = 0.04  # for each card point fed to a trick that partner has won


def favours(view: SeatView) -> dict[str, float]:
    """The moves that a partner would forgive, each with the favour that it has."""
    if not view.trick:
        return {call: 0 for call in sorted(view.legal) if call != "kawesh"}
    count = Count(view)
    cards = sorted(view.legal, key=lambda card: (count.strength[card], card))
    if not count.trick.cards:
        return {card: _lead(count, card) for card in _heeding(count, cards)}
    if count.partner_has_won():
        cards = [card for card in cards if not count.cuts(card)] or cards
    cards = [card for card in cards if not _is_false_barqiya(count, card)] or cards
    return {card: _help(count, card) + _signal(count, card) for card in cards}


def _heeding(count: Count, cards: list[Card]) -> list[Card]:
    """While it can lead a suit that partner asked for, it opens no other with a loser."""
    said = partners_signals(count.view)
    asked = {card[1] for card in cards if said.get(card[1]) is Signal.ASKS}
    return [card for card in cards if not asked or card[1] in (*asked, count.trump) or count.is_master(card)]


def _lead(count: Count, card: Card) -> float:
    if card[1] == count.trump:
        return HABIT * (count.buying and any(count.has_trump[seat] for seat in count.opponents))
    if signal := partners_signals(count.view).get(card[1]):
        return ANSWER[signal]
    return HABIT * (count.opener(card[1]) == count.partner)


def _help(count: Count, card: Card) -> float:
    if count.cuts(card) and count.trick.winner(count.trump) == count.partner:
        return -TRUST
    spare = card[1] != count.trump and not count.is_master(card)
    return GIFT * count.points[card] * (spare and count.partner_has_won())


def _signal(count: Count, card: Card) -> float:
    """For a discard that tells the truth about its suit, and against one that misleads."""
    if not _is_discard(count, card):
        return 0
    trick = count.trick._replace(cards=(*count.trick.cards, card))
    signal = signals((*count.view.tricks, trick), count.view.seat, count.trump)[card[1]]
    strong = any(count.is_master(kept) for kept in count.mine[card[1]] if kept != card)
    if (signal is not Signal.REFUSES) != strong:
        return -SIGNAL * (ACCIDENT if signal is Signal.ASKS else 1)
    # Of two that would do, the higher refuses and the lower shows, so that the next cannot say otherwise.
    return SIGNAL * (1 + count.strength[card] / (-100 if strong else 100))


def _is_false_barqiya(count: Count, card: Card) -> bool:
    """An Ace thrown on partner's trick promises that every card behind it wins."""
    if card[0] != "A" or not _is_discard(count, card) or count.trick.winner(count.trump) != count.partner:
        return False
    behind, out = count.mine[card[1]][1:], count.out[card[1]]
    return not behind or not all(map(count.is_master, behind[: len(out)]))


def _is_discard(count: Count, card: Card) -> bool:
    return card[1] not in (count.trick.cards[0][1], count.trump)
