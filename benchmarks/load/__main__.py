"""The site under load, in an evening of phones that come and go. See docs/figures.md.

Everything runs on loopback, on a throwaway database, and stops by itself. It needs Linux, and npm for `cpu`.
"""

import argparse
import asyncio
import gc
import resource
import signal
import sys

from . import costs, steady, upsets

#: Each with its usual number of tables, and seconds.
PARTS = {
    steady.evening: (300, 60),
    steady.tables: (None, 30),
    costs.cpu: (150, 8),
    upsets.restart: (300, 20),
    upsets.rush: (160, 60),
    steady.soak: (150, 1800),
    costs.workers: (150, 8),
    upsets.release: (200, 10),
}


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="PART")
    usual = "default: %(default)s"
    for part, (tables, seconds) in PARTS.items():
        command = commands.add_parser(part.__name__, help=part.__doc__, description=part.__doc__)
        command.set_defaults(part=part)
        command.add_argument("--seconds", type=int, default=seconds, help=usual)
        command.add_argument("--postgres", action="store_true", help="on a PostgreSQL and a Redis of its own")
        if tables:
            command.add_argument("--tables", type=int, default=tables, help=usual)
        else:
            command.add_argument("--steps", type=int, nargs="*", default=[300, 360, 420, 480], help=usual)
            command.add_argument("--old-steps", type=int, nargs="*", default=[180, 220, 260, 300], help=usual)
        if part in (costs.cpu, costs.workers):
            command.add_argument("--rounds", type=int, default=5, help=usual)
    return parser.parse_args()


if __name__ == "__main__":
    options = read_options()
    sys.stdout.reconfigure(line_buffering=True)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))  # leaves no server behind
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # or the crowd's own pauses would count against the server
    asyncio.run(options.part(options))
