"""Finds puzzles in the bots' play. Run as `python -m scripts.make_puzzles`, and then `check_puzzles`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
from tqdm import tqdm

from engine.bots import Level, Reason, choose, load_core, reason_for
from engine.bots.counting import Count
from engine.rules import DECK, PRESETS, Card, Hand, SeatView, sawa_leads, seat_view
from games.puzzles.collection import DEALER, FILE, Puzzle, Theme, write

from .puzzle_layouts import Outcomes, outcomes_of

MOST_CARDS = 5
LEAST_GAIN = 2  # game points, on average
LEAST_SHARE = 0.25  # of the layouts, in which the answer is better
MOST_OF_A_THEME = 0.2
MOST_PLAIN = 0.5  # the share of the puzzles that both `easy` and `normal` solve
MOST_SHORT = 0.35  # and of those with two cards left
_THEMES = {
    Theme.DRAW_TRUMPS: {Reason.DRAW_TRUMPS},
    Theme.CASH: {Reason.MASTER},
    Theme.LEAD: {Reason.SET_UP, Reason.FORCE_TRUMP, Reason.PARTNER_CUTS, Reason.KEEP_MASTER},
    Theme.FEED_PARTNER: {Reason.FEED_PARTNER, Reason.PARTNER_TO_COME},
    Theme.CUT: {Reason.CUT},
    Theme.TAKE_IT: {Reason.WIN_TRICK, Reason.WIN_CHEAPLY, Reason.GO_HIGHER},
    Theme.HOLD_BACK: {Reason.HOLD_BACK},
    Theme.GIVE_NOTHING: {Reason.PLAY_LOW},
}


def positions(random: Random) -> Iterator[Hand]:
    """The late choices of one hand among four normal bots."""
    rules = PRESETS[random.choice(sorted(PRESETS))]
    hand = Hand.dealt(rules, DEALER, random.sample(DECK, len(DECK)))
    while (seat := hand.turn) is not None:
        view = seat_view(hand, seat)
        if view.trick and view.contract and view.contract.level > 1:  # a doubled Kaboot can pay less
            return
        if view.trick and len(view.cards) <= MOST_CARDS and len(view.legal) > 1 and not sawa_leads(view):
            yield hand
        hand = hand.after(seat, choose(view, Level.NORMAL))


def puzzle_at(hand: Hand) -> Puzzle | None:
    assert hand.turn is not None
    view = seat_view(hand, hand.turn)
    if (outcomes := outcomes_of(view)) is None:
        return None
    margins = outcomes.margins
    is_best = (margins == margins.max(axis=1, keepdims=True)).all(axis=0)
    if not is_best.any() or 2 * is_best.sum() > len(is_best):
        return None
    best, second = int(is_best.argmax()), int(np.where(is_best, -np.inf, margins.mean(axis=0)).argmax())
    gains = margins[:, best] - margins[:, second]
    answers = [card for card, is_one in zip(view.legal, is_best, strict=True) if is_one]
    if gains.mean() < LEAST_GAIN or (gains > 0).mean() < LEAST_SHARE:
        return None
    if (theme := _theme(view, answers, outcomes, best, second)) is None:
        return None
    misses = [choose(view, level) not in answers for level in (Level.EASY, Level.NORMAL)]
    # Only a first guess, which solvers soon correct.
    rating = 700 + 150 * misses[0] + 400 * misses[1] + 100 * len(view.cards) + 50 * len(view.legal)
    moves = " ".join(move for _seat, move in hand.moves)
    figures = len(gains), int((gains > 0).sum()), round(float(gains.mean()), 1)
    return Puzzle(
        hand.rules.preset, " ".join(hand.deal.deck), moves, " ".join(answers), theme, rating, *figures
    )


def _theme(view: SeatView, answers: list[Card], outcomes: Outcomes, best: int, second: int) -> Theme | None:
    """None unless there is something to say that is true of the answer and of no other card."""
    sweeps, wrong = outcomes.sweeps, [card for card in view.legal if card not in answers]
    if (sweeps[:, second] < 0).sum() > (sweeps[:, best] < 0).sum():
        return Theme.SAVE_KABOOT
    if (sweeps[:, best] > 0).sum() > (sweeps[:, second] > 0).sum():
        return Theme.KABOOT
    reason, seen = reason_for(view, answers[0]), Count(view)
    is_winner = {card: seen.is_master(card) and card[1] == (view.trump or card[1]) for card in view.cards}
    if len(view.cards) == 2 and is_winner[wrong[0]] and not is_winner[answers[0]]:
        return Theme.LAST_TRICK
    if any(reason_for(view, card) is reason for card in wrong):
        return None
    return next((theme for theme, reasons in _THEMES.items() if reason in reasons), None)


def make(wanted: int, seed: int) -> Iterator[Puzzle]:
    """At most one from a hand, so that no puzzle gives another away."""
    kinds: Counter[str] = Counter()
    for number in count():
        if kinds["any"] == wanted:
            return
        for puzzle in filter(None, map(puzzle_at, positions(Random(f"{seed} {number}")))):
            view = puzzle.view()
            is_plain = all(puzzle.is_solved_by(choose(view, level)) for level in (Level.EASY, Level.NORMAL))
            shares = {puzzle.theme: MOST_OF_A_THEME, "any": 1.0}
            shares |= {"plain": MOST_PLAIN} if is_plain else {}
            shares |= {"short": MOST_SHORT} if len(view.cards) == 2 else {}
            if all(kinds[kind] < share * wanted for kind, share in shares.items()):
                kinds.update(list(shares))
                yield puzzle
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=FILE, help="default: the file that the site reads")
    args = parser.parse_args()
    load_core()
    puzzles = list(tqdm(make(args.count, args.seed), total=args.count, mininterval=10))
    write(puzzles, args.out)
    print(*(f"{theme}: {n}" for theme, n in Counter(one.theme for one in puzzles).most_common()), sep=", ")


if __name__ == "__main__":
    main()
