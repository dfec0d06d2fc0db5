"""The slowest check of a Sawa in free play: `python -m benchmarks.sawa`.

Random claims are mostly refuted at once, so it climbs: it swaps cards for as long as the check grows slower.
"""

import sys
from random import Random
from time import thread_time

from engine.rules import DECK, Contract
from engine.rules.free_play import is_true_sawa

CLIMBS, STEPS = 12, 600
TARGET_MS = 50


def milliseconds(contract, deck):
    began = thread_time()
    is_true_sawa(contract, tuple(tuple(deck[4 * seat : 4 * seat + 4]) for seat in range(4)), 0)
    return 1000 * (thread_time() - began)


def main():
    random, worst = Random(1), 0
    for climb in range(CLIMBS):
        contract = Contract("hokm", 0, "H", locked=climb % 4 == 1) if climb % 2 else Contract("sun", 0)
        deck, slowest = sorted(DECK, key=lambda card: ("AT".find(card[0]) < 0, card[1])), 0
        for _ in range(STEPS):
            other, (a, b) = list(deck), random.sample(range(32), 2)
            other[a], other[b] = other[b], other[a]
            if (took := milliseconds(contract, other)) > 0.95 * slowest:
                deck, slowest = other, took
        worst = max(worst, min(milliseconds(contract, deck) for _ in range(3)))
    print(f"The slowest check found: {worst:.1f} ms (target {TARGET_MS} ms)")
    return int(worst > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
