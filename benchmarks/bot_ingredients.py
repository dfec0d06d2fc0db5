"""What each part of the expert is worth. Run as `python -m benchmarks.bot_ingredients`.

Each variant plays the full expert, on the same deals from both sides. A variant is some settings of
`Method`, or `think`, such as `solver_share=0.6,solver_tricks=5`. This is also how those are tuned.
"""

import argparse
from ast import literal_eval
from functools import cache

from engine.arena.bouts import Bout, fight
from engine.arena.figures import margin
from engine.bots import Bot, load_core
from engine.bots.expert import expert
from engine.bots.method import Method
from engine.rules import PRESETS, SeatView

VARIANTS = {
    "think=0": "no search: the networks' instinct alone",
    "call_looseness=0,card_looseness=0": "guesses not weighted by the others' moves",
    "solver_share=0": "no solver",
    "solver_share=1": "the solver alone at the end",
    "call_trust=0,card_trust=0": "the search alone, without instinct",
    "manners=False": "no manners",
}


@cache
def move_of(view: SeatView, think: float, method: Method) -> str:
    """Variants mostly agree, so the full expert is often asked the same thing."""
    return view.legal[0] if len(view.legal) == 1 else expert(view, think, 0, method)


def variant(settings: str, think: float) -> Bot:
    changes = {name: literal_eval(value) for name, value in (s.split("=") for s in settings.split(",") if s)}
    think = changes.pop("think", think)
    return lambda view: move_of(view, think, Method(**changes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=VARIANTS, metavar="VARIANT")
    parser.add_argument("--deals", type=int, default=1000, help="default: %(default)s")
    parser.add_argument("--think", type=float, default=5, help="milliseconds (default: %(default)s)")
    parser.add_argument("--preset", choices=PRESETS, default="classic")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    load_core()
    for settings in args.variants:
        lineup = [variant(settings, args.think), variant("", args.think)] * 2
        bouts = (Bout(PRESETS[args.preset], args.seed, number) for number in range(args.deals))
        mean, error = margin([fight(bout, lineup) for bout in bouts])
        print(f"{mean:+.2f} ± {error:.2f}  {VARIANTS.get(settings, settings)}", flush=True)


if __name__ == "__main__":
    main()
