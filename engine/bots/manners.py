"""What a person expects of a partner, as favour for some cards and against others."""

from ..rules import Card, SeatView
from .counting import Count
from .signals import Signal, partners_signals, said_by

# In game points: the most that the expert will give up for each.
ANSWER = {Signal.ASKS: 0.3, Signal.SHOWS_STRENGTH: 0.05, Signal.REFUSES: -0.05}  # for leading that suit
SIGNAL = 0.03
ACCIDENT = 5  # times as much, for not asking for a suit that it cannot win
HABIT = 0.05
TRUST = 0.3  # for not cutting a trick that partner may yet win
GIFT = 0.04  # for each card point fed to a trick that partner has won, or kept from one that is lost
THRIFT = 1.0  # for giving a lost trick the cheapest card of a suit
UNFORGIVEN = 10  # so much that only a card which never does worse is played against it


def favours(view: SeatView) -> dict[str, float]:
    """By move. Calls get theirs in `core/customs.py`, since the guesses and the playouts need it too."""
    if not view.trick:
        return {call: 0 for call in sorted(view.legal) if call != "kawesh"}
    count = Count(view)
    cards = sorted(view.legal, key=lambda card: (count.strength[card], card))
    if not count.trick.cards:
        heeding = _heeding(count, cards)
        return {card: _lead(count, card) - UNFORGIVEN * (card not in heeding) for card in cards}
    return {card: _help(count, card) + _thrift(count, card) + _signal(count, card) for card in cards}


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
        return -2 * UNFORGIVEN if count.partner_has_won() else -TRUST
    if _is_false_barqiya(count, card):
        return -UNFORGIVEN
    spare = card[1] != count.trump and not count.is_master(card)
    return GIFT * count.points[card] * (spare and count.partner_has_won())


def _thrift(count: Count, card: Card) -> float:
    """Against giving points to a trick that the opponents hold, once partner has played to it."""
    trick = count.trick._replace(cards=(*count.trick.cards, card))
    if len(trick.cards) < 3 or trick.winner(count.trump) not in count.opponents:
        return 0
    cheapest = min(count.points[other] for other in count.view.legal if other[1] == card[1])
    return -GIFT * count.points[card] - THRIFT * (count.points[card] > cheapest)


def _signal(count: Count, card: Card) -> float:
    """For a discard that tells the truth about its suit, and against one that misleads."""
    if not (signal := said_by(count, card)):
        return 0
    strong = any(count.is_master(kept) for kept in count.mine[card[1]] if kept != card)
    if (signal is not Signal.REFUSES) != strong:
        return -SIGNAL * (ACCIDENT if signal is Signal.ASKS else 1)
    # Of two that would do, the higher refuses and the lower shows, so that the next cannot say otherwise.
    return SIGNAL * (1 + count.strength[card] / (-100 if strong else 100))


def _is_false_barqiya(count: Count, card: Card) -> bool:
    """An Ace thrown on partner's trick promises that every card behind it wins."""
    if card[0] != "A" or said_by(count, card) is not Signal.ASKS:
        return False
    behind, out = count.mine[card[1]][1:], count.out[card[1]]
    return not behind or not all(map(count.is_master, behind[: len(out)]))
