"""Evenings in which nothing goes wrong."""

import statistics
from argparse import Namespace
from itertools import zip_longest

from . import site
from .meter import read
from .site import NEW, OLD

COLLAPSED = 1.0  # seconds at the 99th percentile, after which a side tries no more tables


async def evening(options: Namespace) -> None:
    """one reading"""
    async with site.evening(options.tables, postgres=options.postgres) as (server, crowd):
        print(f"Reading pid {server.process.pid} for {options.seconds} s")
        print(f"{options.tables} tables: {await read(server, crowd, options.seconds)}")


async def tables(options: Namespace) -> None:
    """the most tables held with a p99 under 100 ms and no tap lost, here and at 20aa4e8"""
    held, collapsed = {OLD: 0, NEW: 0}, set()
    for counts in zip_longest(options.old_steps, options.steps):
        for release, count in zip(held, counts, strict=True):
            if not count or release in collapsed:
                continue
            async with site.evening(count, release, postgres=options.postgres, plain=True) as (server, crowd):
                reading = await read(server, crowd, options.seconds)
                unserved = sum(not party.position[0] for party in crowd.parties)
                print(
                    f"{release}, {count} tables: {reading}" + f"; {unserved} never sat down" * (unserved > 0)
                )
            if reading.is_fast and not unserved:
                held[release] = max(held[release], count)
            elif reading.p99 > COLLAPSED:
                collapsed.add(release)
    times = f": {held[NEW] / held[OLD]:.1f} times as many" if held[OLD] else ""
    print(f"{OLD} held {held[OLD]} tables, and {NEW} {held[NEW]}{times}")
    for release, steps in ((OLD, options.old_steps), (NEW, options.steps)):
        if steps and held[release] == max(steps):
            print(f"{release} held its largest step, so its limit was not found. Give it larger steps.")


async def soak(options: Namespace) -> None:
    """memory through a long evening"""
    readings = max(options.seconds // 60, 4)
    apart, minutes, memory = options.seconds / readings, [], []
    async with site.evening(options.tables, postgres=options.postgres) as (server, crowd):
        for number in range(1, readings + 1):
            reading = await read(server, crowd, apart)
            minutes.append(number * apart / 60)
            memory.append(reading.memory)
            print(f"minute {minutes[-1]:.3g}: {reading}")
    half = readings // 2 - 1
    slope = statistics.linear_regression(minutes[half:], memory[half:]).slope
    print(f"Over the second half, memory changed by {slope:+.2f} MB a minute")
