"""A release of the site, serving its own copy of tables that were stored once."""

import asyncio
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

from tests.support.server import Server
from tests.support.services import Postgres, Redis

from .crowd import Crowd
from .meter import cpu_seconds, family

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
NEW, OLD = "this tree", "20aa4e8"
RELEASED = "The new release is serving."
KEPT = 5 * 3600  # seconds; after six hours the site closes a table that nobody is at
WARM_UP = 5  # seconds after the last table has sat down


def kept(name: str) -> Path:
    """A folder that outlasts the run. Some hold code, so they are this user's alone."""
    home = Path(tempfile.gettempdir(), f"baloot-load-{os.getuid()}")
    home.mkdir(mode=0o700, exist_ok=True)
    if home.lstat().st_uid != os.getuid():
        raise SystemExit(f"{home} is someone else's.")
    (home / name).mkdir(exist_ok=True)
    return home / name


def tree_of(release: str) -> Path:
    if release == NEW:
        return ROOT
    if not any((tree := kept(release)).iterdir()):
        archive = subprocess.run(["git", "archive", release], cwd=ROOT, stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x"], cwd=tree, input=archive.stdout, check=True)
    return tree


def copy_tables(release: str, count: int, folder: Path, database: str) -> list[dict]:
    """They are stored once, and added to when more are wanted. The server migrates its own copy."""
    recipe = hashlib.sha256((HERE / "seed.py").read_bytes()).hexdigest()[:8]
    home = kept(f"{release.replace(' ', '-')}-{'postgres' if database else 'sqlite'}-{recipe}")
    listing, dump = folder / "tables.json", folder / "dump.sql"
    fresh = [each for each in home.glob("[0-9]*") if time.time() - (each / "began").stat().st_mtime < KEPT]
    (folder / "began").touch()
    if largest := max(fresh, key=lambda each: int(each.name), default=None):
        shutil.copytree(largest, folder, dirs_exist_ok=True)
    if dump.exists():
        subprocess.run(["psql", "-qf", dump, database], stdout=subprocess.DEVNULL, check=True)
    if not largest or int(largest.name) < count:
        print(f"Storing {count} tables for {release}, in {home}")
        settings = {"DJANGO_SETTINGS_MODULE": "baloot_site.settings", "BALOOT_DATA_DIR": str(folder)}
        settings |= {"PYTHONPATH": str(tree_of(release)), "DATABASE_URL": database, "REDIS_URL": ""}
        command = [sys.executable, "-P", HERE / "seed.py", folder, str(count)]
        subprocess.run(command, env=os.environ | settings, check=True)
        if database:
            subprocess.run(["pg_dump", "-f", dump, database], check=True)
        for each in home.glob("[0-9]*"):
            if each not in fresh or int(each.name) <= count:
                shutil.rmtree(each)
        shutil.copytree(folder, home / f"part-{os.getpid()}").rename(home / str(count))
    return json.loads(listing.read_text())[:count]


class Watched(Server):
    """Any server, with all its processes."""

    _notes_read = 0  # bytes

    def longest_pause(self) -> float | None:
        """Since it was last asked."""
        if not (path := Path(self.environment["BALOOT_DATA_DIR"], "pauses")).exists():
            return None
        with path.open("rb") as notes:
            notes.seek(self._notes_read)
            pauses, self._notes_read = notes.read().split(), notes.tell()
        return max(map(float, pauses), default=0.0)

    async def settle(self) -> None:
        """Until it has loaded the bots, which it compiles the first time."""
        spent = -1.0
        await asyncio.sleep(1.5)
        while (now := cpu_seconds(self.process.pid)) - spent > 0.05:
            spent = now
            await asyncio.sleep(0.7)

    def kill(self) -> None:
        if self.process.poll() is None:
            for pid in family(self.process.pid):
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        super().kill()


@asynccontextmanager
async def evening(
    count: int,
    release: str = NEW,
    *,
    postgres: bool = False,
    workers: int = 0,
    calm: bool = False,
    plain: bool = False,
) -> AsyncIterator[tuple[Watched, Crowd]]:
    """A server with a crowd at `count` tables. A calm one has only tables of four."""
    with ExitStack() as closing:
        folder, tree = Path(closing.enter_context(tempfile.TemporaryDirectory())), tree_of(release)
        database = closing.enter_context(Postgres()).url if postgres else ""
        redis = closing.enter_context(Redis()).url if postgres else ""
        stored = count * 3 // 2 + 1 if calm else count
        tables = await asyncio.to_thread(copy_tables, release, stored, folder, database)
        tables = [table for table in tables if len(table["cookies"]) == 4 or not calm][:count]
        # Where CPU is compared, the cost of watching the loop is left out.
        program = ["-m", "baloot_site"] if workers or calm else ["-P", str(HERE / "watched.py")]
        command = [sys.executable, *program, *(["--workers", str(workers)] if workers else [])]
        settings = {"DATABASE_URL": database, "REDIS_URL": redis, "BALOOT_DATA_DIR": folder}
        server = Watched(command, cwd=tree, PYTHONPATH=tree, **settings)
        await asyncio.to_thread(closing.enter_context, server)
        print(f"{release}: pid {server.process.pid}, seating {count} tables")
        await server.settle()
        async with Crowd(server.port, calm, plain) as crowd:
            await crowd.seat(tables)
            await asyncio.sleep(WARM_UP)
            yield server, crowd
            if complaints := server.log.partition("Ctrl+C.")[2].replace(RELEASED, "").strip().splitlines():
                print(f"The server logged {len(complaints)} lines:", *complaints[:8], sep="\n  ")
