"""The published vectors, and records with a proof."""

import json
from pathlib import Path

from engine.bots import rule_of_thumb
from engine.fair import CHAIN, Contribution, Shuffle, add_proof, commit_to, key_before
from engine.fair.scheme import digest
from engine.record import export_record
from engine.rules import CLASSIC, Match, seat_view

DOCS = Path(__file__).parents[3] / "docs"
VECTORS = json.loads((DOCS / "fair-vectors.json").read_text(encoding="utf-8"))


def shuffle_of(secret):
    """Seats 0 and 3 contribute, seat 1 only commits, and seat 2 does neither."""
    mine, withheld, theirs = (digest("sample", secret, seat) for seat in range(3))
    given = (
        Contribution(0, commit_to(mine), mine),
        Contribution(1, commit_to(withheld)),
        Contribution(2),
        Contribution(3, commit_to(theirs), theirs),
    )
    return Shuffle(key_before(secret, CHAIN), given)


def proved_record(hands=3, played=2, shuffle_of=shuffle_of):
    """The first `played` hands are left to the bots, and the rest are passed out."""
    match, dealt, shuffles, keys = Match(CLASSIC), [], [], []
    for index in range(hands):
        secret = digest("sample", index // CHAIN)
        if index % CHAIN == 0:
            shuffles.append(shuffle_of(secret))
        keys.append(key_before(secret, CHAIN - 1 - index % CHAIN))
        dealer = match.next_dealer if index else shuffles[0].first_dealer(keys[0])
        match = match.dealt(dealer, shuffles[-1].deck(keys[-1]))
        while (turn := match.hand.turn) is not None:
            match = match.after(
                turn, rule_of_thumb(seat_view(match.hand, turn)) if index < played else "pass"
            )
        dealt.append((*match.hand.deal, match.hand.moves))
    record = export_record(CLASSIC, dealt)
    add_proof(record, shuffles, keys)
    return record


def altered(text):
    """The same digits but for the last."""
    return text[:-1] + ("1" if text[-1] == "0" else "0")
