"""How long the open-hand solver takes over a full deal. Run as `python -m benchmarks.solver`.

Where colver is installed it solves the same deals in the same run. It plays Belote, whose duties differ a
little from Hokm's and which has no Sun, so the work is only roughly the same.
"""

import argparse
from collections import defaultdict
from importlib import import_module
from importlib.util import find_spec
from random import Random
from statistics import fmean, median
from time import thread_time

from engine.bots import load_core
from engine.rules import PRESETS

NODES = 10**12


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--alone", action="store_true", help="leave colver out")
    args = parser.parse_args()

    load_core()
    from engine.bots.core.bits import NO_TRUMP
    from engine.bots.core.jit import blank
    from engine.bots.core.pruning import Solver
    from engine.bots.core.solver import lay_out, solve
    from engine.bots.core.table import Table, clear, flags_of

    colver = import_module("colver") if find_spec("colver") and not args.alone else None
    random, solver, table = Random(args.seed), blank(Solver), blank(Table)
    times, nodes = defaultdict(list), defaultdict(list)
    for _ in range(args.deals):
        deck = random.sample(range(32), 32)
        hands = [deck[seat::4] for seat in range(4)]
        games = [("Sun", PRESETS["classic"], NO_TRUMP)]  # the presets play Sun alike
        games += [(f"Hokm, {name}", rules, trump) for name, rules in PRESETS.items() for trump in range(4)]
        for game, rules, trump in games:
            table.hands = [sum(1 << card for card in hand) for hand in hands]
            table.rules, table.trump = flags_of(rules), trump
            start = thread_time()
            clear(table)
            lay_out(solver, table, NODES)
            assert solve(solver, table)
            times[game].append(1000 * (thread_time() - start))
            nodes[game].append(NODES - solver.nodes)
        if colver:
            rival, start = colver.Env.deal_with_hands(3, hands), thread_time()
            rival.solve_all_suits()  # the value alone, once with each suit as trumps
            times["colver"].append(1000 * (thread_time() - start) / 4)

    print(f"{args.deals} deals, seed {args.seed}, milliseconds of processor time a solve")
    for game, spent in times.items():
        line = f"{game:14} mean {fmean(spent):6.2f}  median {median(spent):6.2f}  most {max(spent):7.1f}"
        if game in nodes:
            line += f"  {fmean(nodes[game]):8.0f} nodes"
            line += f"  {fmean(spent) / fmean(times['colver']):.2f} of colver's mean" if colver else ""
        print(line)


if __name__ == "__main__":
    main()
