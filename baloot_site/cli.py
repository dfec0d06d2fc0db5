"""The `baloot` command. Imports wait until they are needed, so that `replay` starts without Django."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .environment import BadSetting

MOST_WORKERS = 64

OTHER_COMMANDS = """other commands:
  baloot replay FILE [--json]   play match records through the engine
  baloot verify FILE            check the proof that a record's deals were fair
  baloot bot LEVEL              run a bot as a filter: a view in, a move out
  baloot arena A B              measure one player against another
  baloot manage COMMAND ...     run a Django management command
"""

#: The commands that need no database, and the module whose `main` runs each.
ENGINE_COMMANDS = {
    "replay": "engine.record.command",
    "verify": "engine.fair.command",
    "bot": "engine.bots.command",
    "arena": "engine.arena.command",
}


def main(argv: Sequence[str] | None = None) -> int:
    args = list(sys.argv[1:] if argv is None else argv)
    if args and args[0] in ENGINE_COMMANDS:
        return int(import_module(ENGINE_COMMANDS[args[0]]).main(args[1:]))

    os.environ["DJANGO_SETTINGS_MODULE"] = "baloot_site.settings"
    try:
        return _manage(args[1:]) if args[:1] == ["manage"] else _serve(args)
    except BadSetting as error:
        print(f"baloot: {error}", file=sys.stderr)
        return 2


def _manage(args: list[str]) -> int:
    from django.core.management import execute_from_command_line

    execute_from_command_line(["baloot manage", *args])
    return 0


def _serve(args: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="baloot",
        description="Bring the database up to date, then serve the Baloot site.",
        epilog=OTHER_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 for your network (default: %(default)s)")
    parser.add_argument("--port", default=8000, type=_port, help="default: %(default)s")
    parser.add_argument(
        "--workers", type=_workers, metavar="N", help="serve on N cores; needs PostgreSQL and Redis"
    )
    parser.add_argument(
        "--dev", action="store_true", help="show changed templates, styles and scripts on reload"
    )
    options = parser.parse_args(args)
    if options.dev:
        os.environ["BALOOT_DEV"] = "1"

    from .server import serve, serve_with_workers

    if options.workers:
        return serve_with_workers(options.host, options.port, options.workers)
    return serve(options.host, options.port)


def _workers(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= MOST_WORKERS):
        raise argparse.ArgumentTypeError(f"give a number from 1 to {MOST_WORKERS}")
    return int(text)


def _port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)
