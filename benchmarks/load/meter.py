"""What a server spends while a crowd plays. It reads /proc, so it needs Linux."""

import asyncio
import math
import re
import statistics
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

FAST = 0.1  # seconds, for the 99th percentile
LOOK = 0.01  # between looks at the crowd's own lag


def family(pid: int) -> list[int]:
    """A process, and all that descend from it."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            parents[int(stat.parent.name)] = int(stat.read_text().rpartition(")")[2].split()[1])
    found = [pid]
    for each in found:
        found += [child for child, parent in parents.items() if parent == each]
    return found


def cpu_seconds(pid: int) -> float:
    total = 0.0
    for each in family(pid):
        with suppress(OSError):
            total += time.clock_gettime(~each << 3 | 2)  # clock_getcpuclockid; /proc counts only hundredths
    return total


def memory_mb(pid: int) -> float:
    total = 0
    for each in family(pid):
        with suppress(OSError):
            total += sum(map(int, re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{each}/status").read_text())))
    return total / 1000


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[int(share * len(values))] if values else math.inf


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


@dataclass
class Tally:
    """What the crowd counts."""

    moves: int = 0
    matches: int = 0  # that began
    sockets: int = 0  # that opened at a table
    delays: list[float] = field(default_factory=list)  # seconds from a tap until everyone at its table has it
    lost: int = 0  # taps
    holds: list[float] = field(default_factory=list)  # seconds for which a table lacked a player's socket
    troubles: Counter[str] = field(default_factory=Counter)

    def take(self) -> "Tally":
        """What has been counted since the last time."""
        taken = Tally(**vars(self))
        self.__init__()
        return taken


@dataclass
class Reading:
    seconds: float
    tally: Tally
    cpu: float
    memory: float
    pause: float | None  # the longest of the server's event loop
    crowd_cpu: float
    crowd_lag: float

    @property
    def cost(self) -> float:
        """Milliseconds of the server's CPU a move, whatever it was spent on."""
        return 1000 * self.cpu / max(self.tally.moves, 1)

    @property
    def p99(self) -> float:
        return percentile(self.tally.delays, 0.99)

    @property
    def is_fast(self) -> bool:
        return self.p99 < FAST and not self.tally.lost

    def __str__(self) -> str:
        tally = self.tally
        return (
            f"{tally.moves / self.seconds:.0f} moves/s, {self.cost:.2f} ms CPU a move"
            f" ({self.cpu / self.seconds:.0%} of a core),"
            f" median {1000 * percentile(tally.delays, 0.5):.1f} ms, p99 {1000 * self.p99:.0f} ms,"
            f" {tally.lost} taps lost,"
            + ("" if self.pause is None else f" longest pause {1000 * self.pause:.0f} ms,")
            + f" {self.memory:.1f} MB; {tally.sockets} sockets opened, {tally.matches} matches begun"
            + "".join(f", {count} {what}" for what, count in tally.troubles.items())
            + f" [crowd: {self.crowd_cpu / self.seconds:.0%} of a core, lag {1000 * self.crowd_lag:.0f} ms]"
        )


async def read(server, crowd, seconds: float, until: Callable[[], bool] = lambda: True) -> Reading:
    """Taps that are overdue at the end count with their wait so far, or a stuck server would look fast."""
    spent, own, lag = cpu_seconds(server.process.pid), time.process_time(), 0.0
    crowd.tally.take()
    server.longest_pause()
    began = time.monotonic()
    while (now := time.monotonic()) < began + seconds or not until():
        await asyncio.sleep(LOOK)
        lag = max(lag, time.monotonic() - now - LOOK)
    tally, pid = crowd.tally.take(), server.process.pid
    tally.delays += [wait for wait in crowd.waiting() if wait > FAST]
    cpu, pause = cpu_seconds(pid) - spent, server.longest_pause()
    return Reading(now - began, tally, cpu, memory_mb(pid), pause, time.process_time() - own, lag)
