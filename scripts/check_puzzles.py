"""Checks every puzzle by plain minimax on the rules alone. Run as `python -m scripts.check_puzzles`."""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import combinations
from math import inf
from statistics import fmean

from tqdm import tqdm

from engine.rules import SEATS, Card, Hand, Refusal, Seat, SeatView, Trick, seat_view, team_of
from engine.rules.projects import find_projects
from games.puzzles.collection import Puzzle, collection

LEAST_GAIN = 2


def fault_in(puzzle: Puzzle) -> str | None:
    view, answers = puzzle.view(), puzzle.answers.split()
    hands = list(hands_that_fit(puzzle.hand(), view))
    margins = {
        card: [minimax(hand.after(view.seat, card), view.seat) for hand in hands] for card in view.legal
    }
    best = [max(of_layout) for of_layout in zip(*margins.values(), strict=True)]
    if (never_worse := [card for card in view.legal if margins[card] == best]) != answers:
        return f"the cards that are never worse are {never_worse}"
    second = max((margins[card] for card in view.legal if card not in answers), key=fmean)
    gains = [one - other for one, other in zip(best, second, strict=True)]
    figures = len(hands), sum(gain > 0 for gain in gains), round(fmean(gains), 1)
    if fmean(gains) < LEAST_GAIN or figures != (puzzle.layouts, puzzle.better_in, puzzle.gain):
        return f"its figures are {figures}"
    return None


def hands_that_fit(real: Hand, view: SeatView) -> Iterator[Hand]:
    """Each layout is played from the first card, and must give the seat the very same view."""
    assert view.contract
    plays = [play for trick in view.every_trick for play in trick.plays()]
    sizes = {seat: len(real.held[seat]) for seat in SEATS if seat != view.seat}
    for layout in _share_out(view.could_hold(), sizes, set()):
        eight = tuple(
            real.deal.all_eight(view.contract.taker)[seat]
            if seat == view.seat
            else (*layout[seat], *(card for player, card in plays if player == seat))
            for seat in SEATS
        )
        projects = find_projects(real.rules, eight, view.dealer, view.trump, SEATS)
        hand = Hand(real.deal, real.calls, eight, real.moves[: -len(plays)], projects, (), Trick(plays[0][0]))
        with suppress(Refusal):
            for play in plays:
                hand = hand.after(*play)
            if _seen(seat_view(hand, view.seat)) == _seen(view):
                yield hand


def minimax(hand: Hand, seat: Seat, least: float = -inf, most: float = inf) -> float:
    """The margin of a seat's team, if all four see every card."""
    if hand.result:
        return hand.result.points[team_of(seat)] - hand.result.points[1 - team_of(seat)]
    assert hand.turn is not None
    is_ours = team_of(hand.turn) == team_of(seat)
    for card in hand.legal(hand.turn):
        margin = minimax(hand.after(hand.turn, card), seat, least, most)
        least, most = (max(least, margin), most) if is_ours else (least, min(most, margin))
        if least >= most:
            break
    return least if is_ours else most


def _share_out(
    could_hold: dict[Seat, set[Card]], sizes: dict[Seat, int], taken: set[Card]
) -> Iterator[dict[Seat, tuple[Card, ...]]]:
    if not sizes:
        yield {}
        return
    (seat, size), *others = sizes.items()
    for cards in combinations(sorted(could_hold[seat] - taken), size):
        for rest in _share_out(could_hold, dict(others), taken.union(cards)):
            yield {seat: cards} | rest


def _seen(view: SeatView) -> SeatView:
    return view._replace(shown=tuple(tuple(sorted(tuple(sorted(one)) for one in own)) for own in view.shown))


def main() -> int:
    puzzles = collection()
    with ProcessPoolExecutor() as processes:
        faults = list(tqdm(processes.map(fault_in, puzzles.values()), total=len(puzzles), mininterval=10))
    for key, fault in zip(puzzles, faults, strict=True):
        if fault:
            print(f"{key}: {fault}")
    print(f"{faults.count(None)} of {len(puzzles)} puzzles are sound.")
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
