"""What a server process spends while a crowd plays. It reads /proc, so it needs Linux."""

import asyncio
import os
import re
import statistics
import time
from dataclasses import dataclass, field
from pathlib import Path


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def cpu_share(pid: int, seconds: float) -> float:
    spent = cpu_seconds(pid)
    await asyncio.sleep(seconds)
    return (cpu_seconds(pid) - spent) / seconds


def memory_mb(pid: int) -> float:
    found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1000


@dataclass
class Tally:
    """What the crowd counts."""

    moves: int = 0
    delays: list[float] = field(default_factory=list)  # seconds from a tap until everyone at its table has it
    troubles: int = 0  # refusals and lost sockets
    timeouts: int = 0  # of sockets that then tried again


@dataclass
class Reading:
    seconds: float
    moves: int
    cpu: float
    delays: list[float]
    memory: float
    troubles: int

    @property
    def cost(self) -> float:
        """Milliseconds of the server's CPU a move, whatever it was spent on."""
        return 1000 * self.cpu / self.moves

    def __str__(self) -> str:
        marks = [1000 * mark for mark in statistics.quantiles(self.delays, n=100)]
        return (
            f"{self.moves / self.seconds:4.0f} moves/s, {self.cost:5.2f} ms CPU a move,"
            f" median {marks[49]:5.1f} ms, p99 {marks[98]:5.1f} ms, {self.memory:3.0f} MB"
        ) + (f", {self.troubles} TROUBLES" if self.troubles else "")


async def read(pid: int, tally: Tally, seconds: float) -> Reading:
    tally.moves, tally.delays, tally.troubles = 0, [], 0
    began, spent = time.monotonic(), cpu_seconds(pid)
    await asyncio.sleep(seconds)
    cpu = cpu_seconds(pid) - spent
    return Reading(time.monotonic() - began, tally.moves, cpu, tally.delays, memory_mb(pid), tally.troubles)
