"""A whole match with real clicks in Safari's engine and in Firefox."""

import json
import os
import time

import pytest

from tests.browser.pages import ENABLED, until
from tests.support.other_browsers import Firefox, WebKit
from tests.support.server import Server

MIDDLE = """((control) => {
  control?.scrollIntoView({ block: "nearest" });
  const box = control?.getBoundingClientRect();
  return box?.width ? [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)] : null;
})(document.querySelector(%s))"""
NOTE_ERRORS = """(window.errors = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach(
  (kind) => addEventListener(kind, (event) => errors.push(`${kind} ${event.message ?? event.reason}`))
))"""


@pytest.mark.parametrize("kind", [WebKit, Firefox], ids=["webkit", "firefox"])
def test_a_guest_finishes_a_match_whose_deals_the_browser_verifies(kind, tmp_path):
    if not (kind.is_installed() or os.environ.get("CI")):
        pytest.skip(f"it needs {' and '.join(kind.needs)}")
    with Server(BALOOT_PACE=0, BALOOT_DATA_DIR=tmp_path) as server, kind() as browser:

        def find(selector):
            return browser.evaluate(MIDDLE % json.dumps(selector))

        browser.goto(server.url)
        browser.click(*find('[data-action="play-bots"]'))
        until(lambda: "/t/" in browser.evaluate("location.pathname") and find(ENABLED))
        browser.evaluate(NOTE_ERRORS)
        deadline = time.monotonic() + 300
        while not find("[data-winner]"):
            assert time.monotonic() < deadline, "the game stalled"
            if place := find(f'{ENABLED}[data-move="sun"]') or find(ENABLED):
                browser.click(*place)
            time.sleep(0.03)
        until(lambda: find('#fair-mark[data-fair="verified"]'))
        assert (browser.evaluate("errors"), server.errors) == ([], [])
