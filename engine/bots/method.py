"""The settings of the expert's search. `benchmarks/bot_ingredients.py` measures what each is worth."""

from typing import NamedTuple

# The customs that every seat is taken to keep, in game points.
#: What a call must gain on a pass: pass, Hokm, Sun, Ashkal, a raise, a locked one, Kawesh, a named Hokm.
RELUCTANCE = (0, 3.5, 2, 2, 0, 0, 0, 3.5)
SIGNAL = 0.2  # for a discard that tells the truth, and against one that does not


class Method(NamedTuple):
    # How loosely the others are taken to choose, in game points. With 0 their moves are not read at all.
    call_looseness: float = 2.0
    card_looseness: float = 0.8
    whims: float = 0.25  # the share of their cards that tell nothing

    solver_tricks: int = 4  # the solver joins in when this many are left
    solver_share: float = 0.3

    # The network's instinct counts for this many layouts.
    call_trust: float = 600
    card_trust: float = 30

    match_from: int = 76  # from this score on, play for the match and not for game points
    manners: bool = True
