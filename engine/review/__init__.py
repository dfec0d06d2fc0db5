"""Finds the moves that cost most. Each is judged from its maker's view alone, so luck plays no part."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..bots import weigh
from ..bots.expert import ABOUT_EQUAL, about_equal
from ..bots.manners import favours
from ..rules import SEATS, SeatView

MOST_CHOICES = 2000  # in a match; ten hands among four people have about 300
SUSPECTS = 8  # a seat: its dearest moves at a first look, which get a second
MOST_FINDINGS = 5  # a seat
CLOSER_LOOK = 6  # the effort of the second look
LEAST_LOSS = 3.0  # game points
LEAST_LOSS_IN_CALLS = 5.0  # where the expert also guesses how the others would bid, which no error measures
SURE = 3  # standard errors by which a loss must exceed nothing


class Choice(NamedTuple):
    hand: int
    move: int  # how many of the hand's moves came before
    view: SeatView
    made: str


class Finding(NamedTuple):
    hand: int
    move: int
    better: str
    loss: float  # in the gap between the teams' game points, on average over the deals that fit the view
    equal: str | None = None  # a move that does about as well as the better one


class Report(NamedTuple):
    percent: int
    findings: list[Finding]  # the dearest first; none until the end


def review(choices: Sequence[Choice]) -> Iterator[Report]:
    """Reports after each weighing, so that the caller can show progress or make way. The last is complete."""
    choices = [choice for choice in choices if len(choice.view.legal) > 1][:MOST_CHOICES]
    losses = []
    for choice in choices:
        losses.append(weigh(choice.view)[choice.made].loss)
        yield Report(70 * len(losses) // len(choices), [])

    dearest = sorted(zip(losses, choices, strict=True), key=lambda pair: -pair[0])
    doubtful = [choice for loss, choice in dearest if loss >= _least_loss(choice) / 2]
    suspects = [one for seat in SEATS for one in [c for c in doubtful if c.view.seat == seat][:SUSPECTS]]
    found: list[list[Finding]] = [[] for _ in SEATS]
    for count, choice in enumerate(suspects):
        if finding := _second_look(choice):
            found[choice.view.seat].append(finding)
        yield Report(70 + 30 * count // len(suspects), [])
    yield Report(100, _dearest_first([one for own in found for one in _dearest_first(own)[:MOST_FINDINGS]]))


def _second_look(choice: Choice) -> Finding | None:
    """On fresh guesses, since the first look picked out the very moves that its own noise had wronged."""
    worths = weigh(choice.view, effort=CLOSER_LOOK, seed=1)
    made = worths[choice.made]
    if made.loss < max(_least_loss(choice), SURE * made.error):
        return None
    favour = favours(choice.view)
    equals = [move for move in worths if worths[move].loss <= min(ABOUT_EQUAL, worths[move].error * SURE)]
    better = max(equals, key=lambda move: favour.get(move, 0) - worths[move].loss)
    return Finding(choice.hand, choice.move, better, round(made.loss, 1), about_equal(worths, better))


def _least_loss(choice: Choice) -> float:
    return LEAST_LOSS if choice.view.trick else LEAST_LOSS_IN_CALLS


def _dearest_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.loss)
