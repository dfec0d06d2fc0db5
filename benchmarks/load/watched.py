"""`baloot`, of whichever release is on PYTHONPATH, noting each pause of its event loop in its data folder."""

import os
import sys
import time
from pathlib import Path

# The release must be the first to import daphne, since it may choose the event loop.
import baloot_site.server  # noqa: F401

# isort: split
from daphne.server import twisted_loop

from baloot_site import cli

EVERY = 0.01  # seconds


def look(due: float) -> None:
    now = time.monotonic()
    if now - due > EVERY / 2:
        print(now - due, file=pauses)
    twisted_loop.call_at(now + EVERY, look, now + EVERY)


if __name__ == "__main__":
    with Path(os.environ["BALOOT_DATA_DIR"], "pauses").open("a", buffering=1) as pauses:
        twisted_loop.call_soon(lambda: look(time.monotonic()))
        sys.exit(cli.main())
