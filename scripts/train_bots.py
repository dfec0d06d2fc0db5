"""Trains the expert's networks in mixed company. Run as `python -m scripts.train_bots`."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from engine.bots.core.auction import auction_of
from engine.bots.core.bits import ACE
from engine.bots.core.jit import blank
from engine.bots.core.lanes import WIDTH
from engine.bots.core.network import FIRST_FACT, WEIGHTS, Learned, Mind, read_learned
from engine.bots.core.playout import Deal
from engine.bots.core.table import Table, flags_of
from engine.rules import CLASSIC, MAJLIS
from engine.rules.scoring import TARGET

from .train_company import Scripted, played_by_others
from .train_lessons import CARELESS, EARLIER, SIGNALLING, SILENT, Lesson, study

DEALS_A_STEP = 128
RATE = 0.003  # at first; it falls evenly to nothing
DECAY = 0.02
SAVES = 20
THREADS = 2  # fixed, so that the result does not depend on the machine
STYLES = {SIGNALLING: 0.7, SILENT: 0.12, CARELESS: 0.06, EARLIER: 0.12}  # of the seats
SCRIPTED, SCRIPTS = 0.03, 5000  # the share of the deals that other bots played, and how many there are


class Student:
    """Studies a share of each step's deals, on a thread of its own."""

    def __init__(self, seed: str, scripts: list[Scripted]) -> None:
        self.random, self.scripts = Random(seed), scripts
        self.slopes, self.lesson, self.mind = blank(Learned), blank(Lesson), blank(Mind)
        self.table, self.trial, self.deal = blank(Table), blank(Table), blank(Deal)

    def study(self, learned: Learned, earlier: Learned) -> None:
        random, lesson, table, deal = self.random, self.lesson, self.table, self.deal
        self.slopes.networks[:] = 0
        for _ in range(DEALS_A_STEP // THREADS):
            rules, face_up = random.choice((CLASSIC, MAJLIS)), random.randrange(8)
            over_100, lesson.script[0] = (random.random() < 0.2, random.random() < 0.2), -1
            if random.random() < SCRIPTED:
                rules, face_up, deal.fives, deal.twos, deal.spares, moves = random.choice(self.scripts)
                over_100, lesson.script[: len(moves)] = (False, False), moves
                deal.number += 1
            table.rules, table.face_up = _FLAGS[rules.preset], face_up
            lesson.styles = random.choices(list(STYLES), list(STYLES.values()), k=4)
            auction, seed = auction_of(rules, face_up == ACE, over_100), random.getrandbits(32)
            study(learned, earlier, self.slopes, self.mind, lesson, table, self.trial, auction, deal, seed)


_FLAGS = {rules.preset: flags_of(rules) for rules in (CLASSIC, MAJLIS)}


def train(steps: int, seed: int, start: Path | None, rate_at_first: float, path: Path) -> None:
    """The weights that it starts from also play, as the earlier expert. With none, it plays itself."""
    learned, noise, random = read_learned(start or WEIGHTS), np.random.default_rng(seed), Random(seed)
    earlier, weights = read_learned(start) if start else learned, learned.networks
    if not start:
        weights[:] = noise.normal(0, 0.05, weights.shape)
        weights[:, :FIRST_FACT] = noise.normal(0, WIDTH**-0.5, (3, FIRST_FACT, WIDTH))
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    scripts = [played_by_others(random) for _ in range(min(SCRIPTS, steps))]
    students = [Student(f"{seed} {number}", scripts) for number in range(THREADS)]
    threads = ThreadPoolExecutor(THREADS)

    for step in trange(1, steps + 1, mininterval=10):
        list(threads.map(lambda student: student.study(learned, earlier), students))
        slope = sum(student.slopes.networks for student in students)
        # Adam, with a floor under each square so that a rare fact is not moved by its noise alone.
        mean += 0.1 * (slope - mean)
        square += max(0.002, 1 / step) * (slope * slope - square)
        mean[np.abs(mean) < 1e-20] = 0  # the processor is slow with numbers much smaller
        rate = rate_at_first * min(step / 50, 1 - (step - 1) / steps)
        weights -= rate * (mean / (np.sqrt(square) + 1) + DECAY * weights)

        if step % (steps // SAVES) == 0 or step == steps:
            used = weights * square.any(axis=2, keepdims=True)
            chance = match_chances(sum(student.lesson.scores for student in students))
            np.savez_compressed(
                path, networks=used.astype(np.float16), match_chance=chance.astype(np.float16)
            )
            for student in students:
                student.lesson.scores //= 2


def match_chances(scores: NDArray[np.int64]) -> NDArray[np.float64]:
    """The chance of the match from each score, if hands go on paying as they have been counted to."""
    counts = scores + scores.T
    counts[0, 0] = 0
    ours, theirs = np.nonzero(counts)
    odds = counts[ours, theirs] / counts.sum()
    totals = np.arange(TARGET + len(counts))
    chance = (np.sign(totals[:, None] - totals) + 1) / 2
    for us, them in reversed(list(np.ndindex(TARGET, TARGET))):
        chance[us, them] = odds @ chance[us + ours, them + theirs]
    return chance[:TARGET, :TARGET]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=18000, help=f"of {DEALS_A_STEP} deals (%(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="default: the weights that the bots read")
    parser.add_argument("--start", type=Path, help="weights to go on from (default: nothing)")
    parser.add_argument("--rate", type=float, default=RATE, help="at first (%(default)s)")
    args = parser.parse_args()
    if args.steps < SAVES:
        parser.error(f"--steps must be at least {SAVES}")
    train(args.steps, args.seed, args.start, args.rate, args.out)


if __name__ == "__main__":
    main()
