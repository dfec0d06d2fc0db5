"""`baloot arena`: plays A against B, and prints how they compare."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from tqdm import tqdm

from ..bots import Level
from ..bots.command import add_think_option
from ..rules import PRESETS
from .bouts import Bout, Outcome
from .contest import contest
from .figures import report
from .players import Foul, Terms

FINISHED, FOUL, INTERRUPTED = 0, 1, 130


def main(argv: Sequence[str]) -> int:
    """Takes the arguments after `baloot arena`, and returns the exit status."""
    args = _parse(argv)
    names = [args.a, args.b, args.partner_a or args.a, args.partner_b or args.b]
    rules = PRESETS[args.preset]
    bouts = [Bout(rules, args.seed, number) for number in range(args.deals)]
    bouts += [Bout(rules, args.seed, number, is_match=True) for number in range(args.matches // 2)]
    for side, name, partner in zip("AB", names[:2], names[2:], strict=True):
        print(f"{side}: {name}" + (f", with {partner} as partner" if partner != name else ""))
    print(f"{args.preset}, seed {args.seed}, {args.think:g} ms a move; intervals are 95%", flush=True)

    outcomes: list[Outcome] = []
    status = FINISHED
    try:
        coming = contest(names, bouts, Terms(args.think, args.seed, args.timeout, args.start_up), args.jobs)
        for outcome in tqdm(coming, total=len(bouts), unit="bout", leave=False, disable=None):
            outcomes.append(outcome)
    except Foul as foul:
        print(f"baloot arena: {foul}", file=sys.stderr)
        status = FOUL
    except KeyboardInterrupt:
        status = INTERRUPTED
    if outcomes and status != FINISHED:
        print("Stopped early. So far:")
    for line in report(names, outcomes):
        print(line if "utf" in sys.stdout.encoding.lower() else line.replace("±", "+/-"))
    return status


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="baloot arena",
        description=f"Play A against B, each deal from both sides. A player is {', '.join(Level)}, or a "
        "command in quotes that reads views and writes moves as `baloot bot` does.",
        epilog="Exit status: 0 when all was played, 1 if a player hung, died or cheated.",
    )
    option, default = parser.add_argument, " (default: %(default)s)"
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count, seconds = _number(int, 0, 1_000_000), _number(float, 0.001, 86_400)
    option("a", metavar="A")
    option("b", metavar="B")
    option("--partner-a", metavar="PLAYER", help="A's partner (default: another A)")
    option("--partner-b", metavar="PLAYER", help="B's partner (default: another B)")
    option("--preset", choices=PRESETS, default="classic", help="the rules" + default)
    option("--deals", type=count, default=200, metavar="N", help="each played twice" + default)
    option("--matches", type=count, default=20, metavar="N", help="in pairs on the same cards" + default)
    add_think_option(parser)
    option("--seed", type=int, default=0, metavar="N", help="of the deals and the levels" + default)
    option("--jobs", type=_number(int, 1, 256), default=cores, metavar="N", help="default: one a core")
    option("--timeout", type=seconds, default=10, metavar="S", help="for a command's move" + default)
    option("--start-up", type=seconds, default=30, metavar="S", help="more for its first" + default)
    args = parser.parse_args(argv)
    if args.matches % 2:
        parser.error("--matches must be even, since each is played from both sides")
    if not args.deals + args.matches:
        parser.error("there is nothing to play: give --deals or --matches")
    return args


def _number(kind: type[int] | type[float], least: float, most: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if least <= kind(text) <= most:
                return kind(text)
        raise argparse.ArgumentTypeError(f"give a {'whole ' * (kind is int)}number from {least} to {most}")

    return read
