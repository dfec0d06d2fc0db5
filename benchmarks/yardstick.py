#!/usr/bin/env python3
"""A fixed rule-of-thumb Baloot player to measure bots against. It speaks the bot protocol.

It buys Sun with Aces and guarded Tens and Hokm with the Jack and Nine, draws trumps, feeds its
partner, wins as cheaply as it can, and never doubles.
"""

import json
import sys

PLAIN, TRUMP = "789JQKTA", "78QKTA9J"
POINTS = dict(zip(PLAIN, (0, 0, 0, 2, 3, 4, 10, 11), strict=True))
TRUMP_POINTS = dict(zip(TRUMP, (0, 0, 3, 4, 10, 11, 14, 20), strict=True))


def hokm_strength(cards: list[str], suit: str) -> float:
    trumps = [c[0] for c in cards if c[1] == suit]
    side_aces = sum(c[0] == "A" and c[1] != suit for c in cards)
    return len(trumps) + 2 * ("J" in trumps) + ("9" in trumps) + 0.75 * side_aces


def sun_strength(cards: list[str]) -> float:
    tens = sum(1 if "A" + c[1] in cards else 0.5 * ("K" + c[1] in cards) for c in cards if c[0] == "T")
    return sum(c[0] == "A" for c in cards) + 0.75 * tens


def call(hand: list[str], face_up: str, legal: list[str], first_round: bool) -> str:
    cards = [*hand, face_up]
    if "sun" in legal and sun_strength(cards) >= 2.75:
        return "sun"
    named = [move[5] for move in legal if move.startswith("hokm:")]
    suits = named or [s for s in "SHDC" if (s == face_up[1]) == first_round and "hokm" in legal]
    if suits:
        suit = max(suits, key=lambda s: hokm_strength(cards, s))
        if hokm_strength(cards, suit) >= 5.5 or "pass" not in legal:
            return f"hokm:{suit}" if named else "hokm"
    return "kawesh" if "kawesh" in legal else "pass"


def play(legal: list[str], trick: list[str], unseen: set[str], trump: str | None, buying: bool) -> str:
    def order(card: str) -> str:
        return TRUMP if card[1] == trump else PLAIN

    def worth(card: str) -> int:
        return (TRUMP_POINTS if card[1] == trump else POINTS)[card[0]]

    def cost(card: str) -> tuple[bool, int, int]:
        return card[1] == trump, is_top(card) * 5 + worth(card), order(card).index(card[0])

    def is_top(card: str) -> bool:
        return not any(rank + card[1] in unseen for rank in order(card)[order(card).index(card[0]) + 1 :])

    def power(card: str) -> int:
        follows = card[1] in (trump, trick[0][1])
        return follows * (1 + order(card).index(card[0]) + 10 * (card[1] == trump))

    if not trick:
        tops = [c for c in legal if is_top(c)]
        draw = [c for c in tops if c[1] == trump and buying and any(u[1] == trump for u in unseen)]
        cash = draw or [c for c in tops if c[1] != trump]
        return max(cash, key=worth) if cash else min(legal, key=cost)
    best, last = max(trick, key=power), len(trick) == 3
    if trick.index(best) == len(trick) - 2 and (last or is_top(best)):
        spare = [c for c in legal if c[1] != trump and not is_top(c)]
        return max(spare, key=worth) if spare else min(legal, key=cost)
    wins = [c for c in legal if power(c) > power(best) and (last or is_top(c) or c[1] != trick[0][1])]
    return min(wins or legal, key=cost)


def choose(view: dict) -> str:
    moves = [(int(move[0]), move[2:]) for move in view["moves"]]
    if not view["legal"][0].isupper():
        first_round = [token for _, token in moves[:4]] != ["pass"] * 4
        return call(view["hand"], view["face_up"], view["legal"], first_round)
    buyer, bid = [m for m in moves if m[1].startswith(("hokm", "sun", "ashkal"))][-1]
    trump = (bid[5:] or view["face_up"][1]) if bid.startswith("hokm") else None
    played = [token for _, token in moves if token.isupper()]
    unseen = {rank + suit for rank in PLAIN for suit in "SHDC"} - {*played, *view["hand"]}
    trick = played[len(played) - len(played) % 4 :]
    return play(sorted(view["legal"]), trick, unseen, trump, buyer % 2 == view["seat"] % 2)


if __name__ == "__main__":
    for line in sys.stdin:
        print(choose(json.loads(line)), flush=True)
