"""How like people four bots of one level play. Run as `python -m benchmarks.bot_manners`."""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from tqdm import trange

from engine.bots import Level, choose, load_core
from engine.bots.strength import has_real_trumps
from engine.rules import DECK, PRESETS, Hand, Question, SeatView, seat_view, team_of
from engine.rules.cards import POINTS

#: Something that could have happened, and whether it did.
Habit = tuple[str, bool]


def of_calls(hand: Hand) -> Iterator[Habit]:
    calls, face_up = hand.calls, hand.deal.face_up
    bids = [call for call in calls.made if call.token != "pass"]
    opened = bool(bids) and bids[0].token == "hokm" and bids[0].round == 1
    yield "Deals passed out", not bids
    yield "Deals opened with Hokm in round 1", opened
    if opened:
        five = hand.deal.first_five()[bids[0].seat]
        yield "Those openings without real trumps", not has_real_trumps((*five, face_up), face_up[1])
    for call in calls.made:
        if call.question is Question.CONFIRM:
            yield "Hokms switched to Sun", call.token == "sun"
    if calls.contract:
        yield "Buys in Sun or Ashkal", calls.contract.game != "hokm"
        yield "Buys doubled", calls.contract.level > 1


def of_card(view: SeatView, card: str) -> Iterator[Habit]:
    if not view.trick or len(view.trick.cards) < 3:
        return
    winner = view.trick._replace(cards=(*view.trick.cards, card)).winner(view.trump)
    points = POINTS[view.trump]
    prices = {points[other] for other in view.legal if other[1] == card[1]}
    if team_of(winner) != team_of(view.seat) and len(prices) > 1:
        yield (
            "Last to a lost trick, not the suit's cheapest card",
            points[card] > min(prices),
        )


def habits(hand: Hand, level: Level, think_ms: float) -> Iterator[Habit]:
    while (seat := hand.turn) is not None:
        view = seat_view(hand, seat)
        move = choose(view, level, think_ms=think_ms, seed=0)
        yield from of_card(view, move)
        hand = hand.after(seat, move)
    yield from of_calls(hand)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.EXPERT)
    parser.add_argument("--preset", choices=PRESETS, default="majlis")
    parser.add_argument("--think", type=float, default=100, help="milliseconds (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()

    load_core()
    decks, seen = Random(args.seed), defaultdict[str, list[bool]](list)
    for number in trange(args.deals, mininterval=10):
        hand = Hand.dealt(PRESETS[args.preset], number % 4, decks.sample(DECK, len(DECK)))
        for habit, happened in habits(hand, args.level, args.think):
            seen[habit].append(happened)
    for habit, times in sorted(seen.items()):
        print(f"{habit}: {sum(times)} of {len(times)}, {sum(times) / len(times):.1%}")


if __name__ == "__main__":
    main()
