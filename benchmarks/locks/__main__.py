"""Whether the time inside a lock bounds quick matches and the stats. Run as `python -m benchmarks.locks`.

Two cores would give out before any lock did, so each statement is held up, as by a distant database. Threads
then raise the rate only if they do not wait for each other. It runs in turns with the commit `BEFORE`.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import psycopg

from tests.support.services import Postgres

BEFORE = "4ec912c"  # one lock for the queue, and one for the stats
THREADS = (1, 4, 16)
LEAST_GAIN = 4  # from the fewest threads to the most


def measure(tree: Path, database_url: str, *arguments: object) -> dict[str, float]:
    with tempfile.TemporaryDirectory(prefix="baloot-benchmark-") as folder:
        settings = {"DATABASE_URL": database_url, "REDIS_URL": "", "BALOOT_DATA_DIR": folder}
        command = [sys.executable, "-P", Path(__file__).with_name("work.py"), *map(str, arguments)]
        environment = os.environ | settings | {"PYTHONPATH": str(tree)}
        return json.loads(subprocess.check_output(command, env=environment, cwd=tree))


def show_costs(trees: dict[str, Path]) -> None:
    before, now = (measure(tree, "", "costs") for tree in trees.values())
    print(f"{'On SQLite, the median of each':50}{BEFORE:>10}{'now':>10}")
    for name in now:
        print(f"{name:50}{before[name]:10.3g}{now[name]:10.3g}")


def show_rates(trees: dict[str, Path], options: argparse.Namespace) -> bool:
    with Postgres() as postgres, psycopg.connect(postgres.url, autocommit=True) as session:
        for side in trees:
            session.execute(f"CREATE DATABASE site_{side}")
        server, met = postgres.url.removesuffix("postgres"), True
        for work in ("tables", "matches"):
            print(f"\n{work.title()} a second on PostgreSQL, with {options.delay:g} ms a statement")
            print(f"{'threads':>8}{BEFORE:>16}{'now':>16}")
            slowest = []
            for threads in THREADS:
                rates: dict[str, list[float]] = {side: [] for side in trees}
                for side in [*trees] * options.rounds:
                    asked = (work, threads, options.each, options.delay)
                    rates[side].append(measure(trees[side], f"{server}site_{side}", *asked)["rate"])
                ranges = (f"{min(each):.1f} to {max(each):.1f}".rjust(16) for each in rates.values())
                print(f"{threads:8}", *ranges, sep="", flush=True)
                slowest.append(min(rates["now"]))
            met &= slowest[-1] >= LEAST_GAIN * slowest[0]
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=float, default=25, help="milliseconds added to each statement")
    parser.add_argument("--each", type=int, default=16, help="tables or matches in a turn")
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="baloot-benchmark-") as folder:
        archive = subprocess.check_output(["git", "archive", BEFORE])
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        trees = {BEFORE: Path(folder), "now": Path.cwd()}
        show_costs(trees)
        met = show_rates(trees, options)
    print(f"\nAt least {LEAST_GAIN} times as many with {THREADS[-1]} threads: {'met' if met else 'NOT MET'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
