"""Where a table stands in the lesson."""

from itertools import accumulate
from typing import NamedTuple

from django.utils.functional import Promise

from games.core.state import Progress

from .deals import DEALS, SetDeal

#: Each of the learner's choices, and each score sheet.
STEPS = sum(len(deal.stages) + 1 for deal in DEALS)


class Coaching(NamedTuple):
    advice: Promise | None  # none before the learner's first turn in a hand
    move: str  # what the learner is to do now, if anything
    step: int


def set_deal(progress: Progress | None) -> SetDeal | None:
    """After its set deals, a lesson goes on as any match does."""
    if progress and progress.hand_number <= len(DEALS):
        return DEALS[progress.hand_number - 1]
    return None


def scripted_move(progress: Progress | None) -> str | None:
    if progress is None or (deal := set_deal(progress)) is None:
        return None
    return next(iter(deal.tokens[len(progress.entries) :]), None)


def coaching(progress: Progress, deal: SetDeal) -> Coaching:
    """Advice stays until the next is due, so that the learner sees it work."""
    made = len(progress.entries)
    before = sum(len(earlier.stages) + 1 for earlier in DEALS[: progress.hand_number - 1])
    if made == len(deal.tokens):
        return Coaching(deal.sheet, "", before + len(deal.stages) + 1)
    turns = [end - 1 for end in accumulate(len(stage.moves.split()) for stage in deal.stages)]
    reached = sum(turn <= made for turn in turns)
    advice = deal.stages[reached - 1].advice if reached else None
    return Coaching(advice, deal.tokens[made] if made in turns else "", before + reached)
