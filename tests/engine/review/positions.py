"""Deals on which a move is plainly wrong, or plainly right and unlucky. Seat 3 deals."""

from tests.engine.support import deck_for

#: In Sun, seat 0 takes every trick by leading from the top. Leading the 7S throws that Kaboot away.
SURE_KABOOT = deck_for(3, "AD", 0, {0: "AS TS KS QS AH JS 7S", 1: "9S TH TD AC TC", 3: "8S"})
BLUNDER = "0 sun, 0 7S"

#: Seat 0 has the three best trumps, and cannot know that each opponent holds a Hundred.
AMBUSH = deck_for(
    3, "AH", 0, {0: "JH 9H 7H 7C 8D 7S 8S", 1: "AS KS QS JS TS AC TH 9D", 3: "AD KD QD JD TD TC 8H 9S"}
)
UNLUCKY_BUY = "0 hokm, 1 pass, 2 pass, 3 pass"

#: Against seat 1's Hokm, seat 0 leads its one Ace, and cannot know that the buyer has no spades.
VOID = deck_for(
    3, "JH", 1, {0: "AS 7S TD 8D TC 8C 7H 9C", 1: "9H AH TH AD AC KH 7D", 2: "TS KS 8S", 3: "QS JS 9S"}
)
UNLUCKY_ACE = "0 pass, 1 hokm, 2 pass, 3 pass, 0 pass, 0 AS"
