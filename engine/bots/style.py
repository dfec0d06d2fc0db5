"""How much each consideration in card play weighs, in card points. Set by hand."""

from typing import NamedTuple


class Style(NamedTuple):
    # A card played now against a card kept.
    trick: float  # winning this trick, besides its cards
    later_trick: float  # winning a later one
    later_round: float  # the chance that a plain suit comes round once more
    unguarded: float  # the chance that a card with too few guards escapes one higher card
    saved: float  # the share of a plain winner's own points that depends on its winning
    lost: float  # the share of a loser's points that is held against it
    capture: float  # for each point of the best card that a master holds down

    # Leading a master.
    solid: float  # with another master behind it
    lone: float  # with none, and then:
    lone_late: float  # for each trick gone
    lone_long: float  # for each card held in its suit
    lone_frees: float  # for each card of its suit still out

    # Leading any other plain card.
    long_suit: float  # for each card held in its suit
    risked: float  # for each of its points
    partners_suit: float
    their_suit: float
    under_master: float


SUN = Style(
    trick=18, later_trick=17, later_round=0.45, unguarded=0.05, saved=1, lost=0, capture=1.5,
    solid=100, lone=30, lone_late=11, lone_long=17, lone_frees=-28,
    long_suit=9, risked=-2, partners_suit=15, their_suit=-15, under_master=-40,
)  # fmt: skip
HOKM = Style(
    trick=11, later_trick=18, later_round=0.7, unguarded=0.5, saved=0.6, lost=0.3, capture=0,
    solid=15, lone=15, lone_late=4, lone_long=7, lone_frees=-9,
    long_suit=3, risked=-1.5, partners_suit=6, their_suit=-9, under_master=-25,
)  # fmt: skip
