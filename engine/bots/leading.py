"""Which card to lead."""

from ..rules import Card
from .counting import Count


def lead(count: Count) -> Card:
    masters = [c for c in count.view.legal if not count.above(c) and (count.buying or c[1] != count.trump)]
    if masters:
        return max(masters, key=count.strength.__getitem__)
    return min(count.view.legal, key=count.strength.__getitem__)
