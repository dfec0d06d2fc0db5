"""Finds and starts Chromium, for tests, benchmarks and screenshots."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class NoChromium(Exception):
    pass


def launch(playwright, args=()):
    return playwright.chromium.launch(executable_path=find(playwright), args=[*QUIET, *args])


def find(playwright):
    """$CHROMIUM, else one on the PATH, else Playwright's own, which is downloaded once."""
    for name in (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"):
        if name and (path := shutil.which(name)):
            return path
    own = Path(playwright.chromium.executable_path)
    if not own.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], check=False)
    if not own.exists():
        raise NoChromium("no Chromium was found or could be downloaded: install it, or set CHROMIUM")
    return str(own)
