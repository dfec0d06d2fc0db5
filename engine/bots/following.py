"""Which card to add to a trick."""

from ..rules import Card
from .counting import Count


def follow(count: Count) -> Card:
    trick, legal = count.trick, count.view.legal
    best, last = trick.best(count.trump), len(trick.cards) == 3
    if trick.winner(count.trump) == count.partner and (last or not count.above(best)):
        return max(legal, key=lambda c: (c[1] != count.trump, c[0] != "A", count.points[c]))
    wins = [c for c in legal if trick._replace(cards=(*trick.cards, c)).best(count.trump) == c]
    return min([c for c in wins if last or not count.above(c)] or legal, key=count.strength.__getitem__)
