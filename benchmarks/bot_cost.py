"""What the bots cost in time and memory, and how the expert buys. Run as `python -m benchmarks.bot_cost`.

With NUMBA_CACHE_DIR set to an empty folder, the first line is for a cold start.
"""

import argparse
import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from statistics import fmean, quantiles
from time import perf_counter, thread_time

from engine.bots import Level, choose, load_core, weigh
from engine.rules import DECK, MAJLIS, Hand, SeatView, seat_view, team_of


def self_play(deals: int, seed: int) -> tuple[list[Hand], list[SeatView]]:
    """Finished hands of experts at a glance, and every choice made in them."""
    random, hands, views = Random(seed), [], []
    for number in range(deals):
        hand = Hand.dealt(MAJLIS, number % 4, random.sample(DECK, len(DECK)))
        while hand.turn is not None:
            views.append(seat_view(hand, hand.turn))
            hand = hand.after(hand.turn, choose(views[-1], Level.EXPERT, think_ms=0.01, seed=0))
        hands.append(hand)
    return hands, [view for view in views if len(view.legal) > 1]


def buying(hands: Sequence[Hand]) -> str:
    counts: Counter[str] = Counter()
    for hand in hands:
        if hand.result and (takings := hand.result.takings):
            contract, failed = takings.contract, hand.result.winner != team_of(takings.contract.buyer)
            counts.update([contract.game], played=1, failed=failed, doubled=contract.level > 1)
            counts.update(kaboot=takings.kaboot is not None)
    played = counts.pop("played")
    shares = ", ".join(f"{kind} {count / played:.0%}" for kind, count in counts.items())
    return f"{played / len(hands):.0%} of deals are played: {shares}"


def timed(answer: Callable[[SeatView], object], views: Sequence[SeatView]) -> str:
    clock, processor = [], []
    for view in views:
        starts = perf_counter(), thread_time()
        answer(view)
        clock.append(1000 * (perf_counter() - starts[0]))
        processor.append(1000 * (thread_time() - starts[1]))
    return "; ".join(
        f"{name} mean {fmean(times):.2f} ms, p99 {quantiles(times, n=100)[-1]:.2f} ms"
        for name, times in (("processor", processor), ("clock", clock))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="default: %(default)s")
    parser.add_argument("--choices", type=int, default=300, help="how many to time (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()

    before = getrusage(RUSAGE_SELF)
    load_core()
    after, child = getrusage(RUSAGE_SELF), getrusage(RUSAGE_CHILDREN)
    spent = after.ru_utime - before.ru_utime
    print(f"load_core: {spent:.1f} s of processor, and {child.ru_utime:.1f} s to compile")

    hands, views = self_play(args.deals, args.seed)
    print(f"majlis, {buying(hands)}")
    views = Random(args.seed).sample(views, min(args.choices, len(views)))
    for level, think in (("easy", 0), ("normal", 0), ("expert", 5), ("expert", 100)):
        print(f"{level} at {think} ms: {timed(partial(choose, level=Level(level), think_ms=think), views)}")
    print(f"weigh: {timed(weigh, views)}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(partial(choose, level=Level.EXPERT, think_ms=5), views))
    added = (getrusage(RUSAGE_SELF).ru_maxrss - before.ru_maxrss) / 1024
    print(
        f"memory: {added:.0f} MB more at its peak, with four threads; load average {os.getloadavg()[0]:.1f}"
    )


if __name__ == "__main__":
    main()
