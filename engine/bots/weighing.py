"""What a card gains if it is played now, against what it would gain if it were kept. In card points."""

from collections.abc import Callable, Iterable, Sequence
from math import prod

from ..rules import Card, Suit
from ..rules.scoring import LAST_TRICK
from .counting import Count

CASHABLE = 3  # for each master that winning the lead lets a seat cash
REACHED = 0.7  # the chance that a plain winner that is kept gets its trick at all
SPARE_TRUMP = 0.2  # the chance that a losing trump still cuts a trick
LED_LAST = 0.2  # the chance that another seat leads the suit kept for the last trick


def best_card(count: Count, cards: Iterable[Card], habit: Callable[[Count, Card], float]) -> Card:
    """The card that gains most, and the weaker of equals."""

    def merit(card: Card) -> tuple[float, int, Card]:
        # With two cards left, all there is to decide is which to keep for the last trick.
        extra = habit(count, card) if len(count.view.cards) > 2 else 0
        return round(_gain(count, card) + extra, 6), -count.strength[card], card

    return max(cards, key=merit)


def _gain(count: Count, card: Card) -> float:
    mine, ours = _chances(count, card)
    at_stake = count.style.trick + sum(count.points[c] for c in (*count.trick.cards, card))
    now = (2 * ours - 1) * at_stake

    kept = [c for c in count.view.cards if c != card]
    if len(kept) == 1:
        return now + _last_trick(count, kept[0], on_lead=mine)
    if count.trick.cards:
        now += mine * CASHABLE * sum(map(count.is_master, kept))
    holding = count.mine[card[1]]
    return now + _prospects(count, [c for c in holding if c != card]) - _prospects(count, holding)


def _chances(count: Count, card: Card) -> tuple[float, float]:
    """The chances that this card takes the trick, and that either seat of the team does."""
    trick = count.trick._replace(cards=(*count.trick.cards, card))
    best, led = trick.best(count.trump), trick.cards[0][1]
    to_play = [(trick.leader + place) % 4 for place in range(len(trick.cards), 4)]
    opponents = [seat for seat in to_play if seat != count.partner]
    ours = 0 if trick.winner(count.trump) in count.opponents else count.stands(best, led, opponents)
    mine = ours if best == card else 0
    if count.partner in to_play:
        # Partner may take it after all, with the master of the suit or by cutting.
        top = max([*count.out[led][:1], best], key=count.strength.__getitem__)
        rescue = count.beats(count.partner, top, led)
        if top != best:
            rescue += count.holds(count.partner, [top]) * count.stands(top, led, opponents)
        ours += (1 - ours) * rescue
    return mine, ours


def _prospects(count: Count, holding: Sequence[Card]) -> float:
    """What some cards of one suit, strongest first, should bring in later tricks."""
    style, total = count.style, 0.0
    for place, card in enumerate(holding):
        out, points = count.out[card[1]], count.points[card]
        runs = place >= len(out) and count.is_master(holding[0])  # the others will be out of the suit
        higher = 0 if runs else len(count.above(card))
        guards = len(holding) - 1 - place
        wins = 1.0 if guards >= higher else style.unguarded**higher
        if card[1] == count.trump:
            wins += (1 - wins) * SPARE_TRUMP
            prize = float(points)
        else:
            rounds = place + higher
            wins *= REACHED * style.later_round**rounds * _uncut(count, card[1], rounds)
            held_down = count.points[out[0]] if out and not higher else 0
            prize = style.saved * points + style.capture * held_down
        total += _worth(count, card, wins, prize)
    return total


def _uncut(count: Count, suit: Suit, after_rounds: int) -> float:
    """The chance that no opponent cuts a plain suit, some rounds of it from now."""
    if count.trump is None:
        return 1
    # A round takes about two and a half of the cards that are out.
    left = max(0, len(count.out[suit]) - 2.5 * after_rounds)
    voids = {seat: (2 / 3) ** left if count.holds(seat, count.out[suit]) else 1 for seat in count.opponents}
    return prod(1 - void * count.has_trump[seat] for seat, void in voids.items())


def _last_trick(count: Count, card: Card, on_lead: float) -> float:
    """What the only card kept should bring. A plain card needs the lead, or someone to lead its suit."""
    wins = count.stands(card, card[1], count.opponents)
    if card[1] != count.trump:
        wins *= on_lead + (1 - on_lead) * (LED_LAST if count.out[card[1]] else 0)
    return _worth(count, card, wins, LAST_TRICK + count.points[card])


def _worth(count: Count, card: Card, wins: float, prize: float) -> float:
    return wins * (count.style.later_trick + prize) - (1 - wins) * count.style.lost * count.points[card]
