"""The site under load: `python -m benchmarks.load PART`. See docs/figures.md."""

import argparse
import asyncio
import gc
import resource
import sys

from . import site
from .meter import read


async def evening(options) -> None:
    async with site.evening(options.tables, postgres=options.postgres) as (server, crowd):
        print(f"reading pid {server.process.pid} for {options.seconds} s")
        print(f"{options.tables} tables: {await read(server, crowd, options.seconds)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["evening"])
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=60)
    sys.stdout.reconfigure(line_buffering=True)
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    gc.disable()
    asyncio.run(evening(parser.parse_args()))
