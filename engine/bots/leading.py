"""Which card to lead. Habits add to what a card gains, in card points."""

from ..rules import Card, sawa_leads
from .counting import Count
from .weighing import best_card

# For leading a trump.
MASTER_TRUMP = 200
TO_THE_BUYER = 30
AS_BUYER = 15
AS_DEFENDER = -15
ONLY_PARTNERS_LEFT = -33


def lead(count: Count) -> Card:
    sure_leads = sawa_leads(count.view)
    return sure_leads[0] if sure_leads else best_card(count, count.view.legal, _habit)


def _habit(count: Count, card: Card) -> float:
    if card[1] == count.trump:
        return _draw_trumps(count, card)
    return _cash(count, card) if count.is_master(card) else _open_suit(count, card)


def _draw_trumps(count: Count, card: Card) -> float:
    theirs = max(count.has_trump[seat] for seat in count.opponents)
    if not theirs:
        return ONLY_PARTNERS_LEFT
    if not count.buying:
        return AS_DEFENDER
    if count.is_master(card):
        return MASTER_TRUMP * theirs
    wish = TO_THE_BUYER if count.contract.buyer == count.partner else AS_BUYER
    return wish * theirs + count.style.risked * count.points[card]


def _cash(count: Count, card: Card) -> float:
    """A lone master waits while its suit is still about: cashing it frees the opponents' Ten."""
    style, holding = count.style, count.mine[card[1]]
    if sum(map(count.is_master, holding)) > 1:
        return style.solid
    return (
        style.lone
        + style.lone_late * len(count.view.tricks)
        + style.lone_long * len(holding)
        + style.lone_frees * len(count.out[card[1]])
    )


def _open_suit(count: Count, card: Card) -> float:
    """Low from a long suit: partner's rather than the opponents', and not from under a master."""
    style, holding = count.style, count.mine[card[1]]
    opener = count.opener(card[1])
    return (
        style.long_suit * len(holding)
        + style.risked * count.points[card]
        + style.partners_suit * (opener == count.partner)
        + style.their_suit * (opener in count.opponents)
        + style.under_master * count.is_master(holding[0])
    )
