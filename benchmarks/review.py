"""How long a review takes, and how often it faults good play: `python -m benchmarks.review`."""

import random
import sys
import time

from engine.bots import Bot, Level, choose, load_core, weigh
from engine.review import Choice, review
from engine.rules import DECK, MAJLIS, Hand, SeatView, seat_view

HANDS = 10  # played out; those that nobody buys come on top
MATCHES = 3
MOST_SECONDS = 30


def careful(view: SeatView) -> str:
    """The best move by the review's own measure, on other guesses, so that a finding here is noise."""
    worths = weigh(view, effort=2, seed=2)
    return min(worths, key=lambda move: worths[move].loss)


PLAYERS: dict[str, Bot] = {"easy": lambda view: choose(view, Level.EASY), "careful": careful}


def choices_of(player: Bot, rng: random.Random) -> list[Choice]:
    """Every move of all four seats, as in a match among four people."""
    choices: list[Choice] = []
    number = played = 0
    while played < HANDS:
        number += 1
        hand = Hand.dealt(MAJLIS, number % 4, rng.sample(DECK, len(DECK)))
        while (seat := hand.turn) is not None:
            view = seat_view(hand, seat)
            choices.append(Choice(number, len(hand.moves), view, player(view)))
            hand = hand.after(seat, choices[-1].made)
        played += bool(hand.tricks)
    return choices


def main() -> int:
    load_core()
    slowest = 0.0
    for name, player in PLAYERS.items():
        for seed in range(MATCHES):
            choices = choices_of(player, random.Random(seed))
            start = time.process_time()
            *_, last = review(choices)
            seconds = time.process_time() - start
            slowest = max(slowest, seconds)
            free = sum(len(choice.view.legal) > 1 for choice in choices)
            lost = sum(finding.loss for finding in last.findings)
            print(
                f"four {name} players: {free} choices, {seconds:.1f} s of CPU,",
                f"{len(last.findings)} findings worth {lost:.0f} points",
                flush=True,
            )
    print(f"slowest review of {HANDS} hands: {slowest:.1f} s (target: under {MOST_SECONDS} s)")
    return 0 if slowest < MOST_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
