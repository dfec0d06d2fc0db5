"""How fast the engine and `baloot replay` play records back: `python -m benchmarks.engine_replay`."""

import json
import random
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

from engine.record import export_record
from engine.rules import DECK, PRESETS, SEATS, Hand, Match

RECORDS = 10_000
LEAST_MOVES_A_SECOND = 50_000
MOST_SECONDS = 10


def played_hand(rng: random.Random) -> Hand:
    """A hand of either preset, bought and played out at random."""
    while True:
        hand = Hand.dealt(rng.choice(list(PRESETS.values())), rng.choice(SEATS), rng.sample(DECK, len(DECK)))
        while (seat := hand.turn) is not None:
            legal = hand.legal(seat)
            # People pass more than chance would, and buy more Hokm, which is the slower game to check.
            weights = [8 if move == "pass" else 3 if move.startswith("hokm") else 1 for move in legal]
            hand = hand.after(seat, rng.choices(legal, weights)[0])
        if hand.tricks:
            return hand


def engine_seconds(hands: list[Hand]) -> float:
    start = time.perf_counter()
    for hand in hands:
        match = Match(hand.rules).dealt(*hand.deal)
        for seat, move in hand.moves:
            match = match.after(seat, move)
        assert match.hand
        assert match.hand.result == hand.result
    return time.perf_counter() - start


def command_seconds(hands: list[Hand]) -> float:
    """The installed command, from its start to its exit."""
    baloot = Path(sysconfig.get_path("scripts"), "baloot")
    records = (export_record(hand.rules, [(*hand.deal, hand.moves)]) for hand in hands)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "records.jsonl")
        file.write_text("".join(json.dumps(record) + "\n" for record in records))
        start = time.perf_counter()
        done = subprocess.run([baloot, "replay", file, "--json"], stdout=subprocess.PIPE, check=True)
        seconds = time.perf_counter() - start
    scores = [tuple(json.loads(line)["score"]) for line in done.stdout.splitlines()]
    assert scores == [hand.result and hand.result.points for hand in hands]
    return seconds


def main() -> int:
    rng = random.Random(152)
    hands = [played_hand(rng) for _ in range(RECORDS)]
    moves = sum(len(hand.moves) for hand in hands)
    rate = moves / engine_seconds(hands)
    print(f"engine: {moves:,} moves, {rate:,.0f} a second (target: at least {LEAST_MOVES_A_SECOND:,})")
    seconds = command_seconds(hands)
    print(f"baloot replay --json: {RECORDS:,} records in {seconds:.1f} s (target: under {MOST_SECONDS} s)")
    return 0 if rate >= LEAST_MOVES_A_SECOND and seconds < MOST_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
