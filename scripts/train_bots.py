"""Trains the expert's networks from nothing, by self-play. Run as `python -m scripts.train_bots`."""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from engine.bots.core.auction import auction_of
from engine.bots.core.bits import ACE
from engine.bots.core.jit import blank
from engine.bots.core.lanes import WIDTH
from engine.bots.core.network import FIRST_FACT, WEIGHTS, Learned, Mind
from engine.bots.core.playout import Deal
from engine.bots.core.table import Table, flags_of
from engine.rules import CLASSIC, MAJLIS
from engine.rules.scoring import TARGET

from .train_lessons import Lesson, study

DEALS_A_STEP = 128
RATE = 0.003  # at first; it falls evenly to nothing
DECAY = 0.02
SAVES = 20


def train(steps: int, seed: int, path: Path) -> None:
    random, noise = Random(seed), np.random.default_rng(seed)
    learned, slopes, lesson = blank(Learned), blank(Learned), blank(Lesson)
    mind, table, trial, deal = blank(Mind), blank(Table), blank(Table), blank(Deal)
    weights, slope = learned.networks, slopes.networks
    weights[:] = noise.normal(0, 0.05, weights.shape)
    weights[:, :FIRST_FACT] = noise.normal(0, WIDTH**-0.5, (3, FIRST_FACT, WIDTH))
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    tables = [(rules, flags_of(rules)) for rules in (CLASSIC, MAJLIS)]

    for step in trange(1, steps + 1, mininterval=10):
        slope[:] = 0
        for _ in range(DEALS_A_STEP):
            rules, table.rules = random.choice(tables)
            table.face_up = face_up = random.randrange(8)
            auction = auction_of(rules, face_up == ACE, (random.random() < 0.2, random.random() < 0.2))
            study(learned, slopes, mind, lesson, table, trial, auction, deal, random.getrandbits(32))

        # Adam, with a floor under each square so that a rare fact is not moved by its noise alone.
        mean += 0.1 * (slope - mean)
        square += max(0.002, 1 / step) * (slope * slope - square)
        mean[np.abs(mean) < 1e-20] = 0  # the processor is slow with numbers much smaller
        rate = RATE * min(step / 50, 1 - (step - 1) / steps)
        weights -= rate * (mean / (np.sqrt(square) + 1) + DECAY * weights)

        if step % (steps // SAVES) == 0 or step == steps:
            used = weights * square.any(axis=2, keepdims=True)
            chance = match_chances(lesson.scores)
            np.savez_compressed(
                path, networks=used.astype(np.float16), match_chance=chance.astype(np.float16)
            )
            lesson.scores //= 2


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
    args = parser.parse_args()
    if args.steps < SAVES:
        parser.error(f"--steps must be at least {SAVES}")
    train(args.steps, args.seed, args.out)


if __name__ == "__main__":
    main()
