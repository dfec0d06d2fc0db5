#!/usr/bin/env python3
"""Django's management commands, from a checkout. The same as `baloot manage`."""

import sys

from baloot_site.cli import main

if __name__ == "__main__":
    sys.exit(main(["manage", *sys.argv[1:]]))
