"""`baloot bot`: a bot as a filter, with a view on each line in and a move on each line out."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from .levels import Level, choose
from .loading import load_core
from .protocol import BadView, read_view

SOUND, FAULTY, BROKEN, INTERRUPTED = 0, 1, 2, 130
LONGEST_THOUGHT = 60_000


def main(argv: Sequence[str]) -> int:
    """Takes the arguments after `baloot bot`, and returns the exit status."""
    parser = argparse.ArgumentParser(
        prog="baloot bot",
        description="Read one view a line from standard input, and write one move a line.",
        epilog='A line that is not a sound view is answered with "error", and explained on standard error. '
        "Exit status: 0 if every line was sound, 1 if any was not, 2 if the bot could not run.",
    )
    parser.add_argument("level", metavar="LEVEL", choices=list(map(str, Level)), help=", ".join(Level))
    add_think_option(parser)
    parser.add_argument("--seed", type=int, metavar="N", help="the same view then always gets the same move")
    args = parser.parse_args(argv)
    try:
        if args.level == Level.EXPERT and args.think:
            load_core()
        return _answer_all(Level(args.level), args.think, args.seed)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python would try any unwritten move again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if not isinstance(error, BrokenPipeError):
            print(f"baloot bot: {error}", file=sys.stderr)
        return BROKEN


def add_think_option(parser: argparse.ArgumentParser) -> None:
    def milliseconds(text: str) -> float:
        with suppress(ValueError):
            if 0 <= float(text) <= LONGEST_THOUGHT:
                return float(text)
        raise argparse.ArgumentTypeError(f"give milliseconds, from 0 to {LONGEST_THOUGHT}")

    about = "the most that the expert thinks a move (default: %(default)s)"
    parser.add_argument("--think", type=milliseconds, default=100, metavar="MS", help=about)


def _answer_all(level: Level, think_ms: float, seed: int | None) -> int:
    status = SOUND
    for number, line in enumerate(sys.stdin.buffer if sys.stdin else (), 1):
        if not line.strip():
            continue
        try:
            answer = choose(read_view(line), level, think_ms=think_ms, seed=seed)
        except BadView as fault:
            print(f"baloot bot: line {number}: {fault}", file=sys.stderr)
            answer, status = "error", FAULTY  # the asker is waiting for a line
        print(answer, flush=True)
    return status
