"""How the table feels on a slow phone: `python -m benchmarks.page_weight`.

An Arabic phone in Chromium, against a real server. A local proxy is the slow link: it charges a round trip
for each new connection and counts every byte, headers and socket frames included.

Every figure but the bytes needs an idle machine: on a busy one, even CPU time can double.
"""

import argparse
import json
import sys
import time
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.pages import ENABLED, LEAN, PHONE, action, play_on, set_hidden
from tests.support import chromium
from tests.support.proxy import Proxy
from tests.support.server import Server

SLOW_LINK = {"rate": 1_600_000, "lag": 0.150}
SLOWDOWN = 4

NOTE_LONG_TASKS = """() => {
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
}"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="cold visits, of which the median is given")
    parser.add_argument("--hands", type=int, default=2, help="hands to play with the CPU slowed")
    options = parser.parse_args()

    with Server() as server, sync_playwright() as playwright, chromium.launch(playwright, LEAN) as browser:
        visits = [cold_visit(browser, server) for _ in range(options.runs)]
        long_tasks = slowed_play(browser, server, options.hands)
        dearest = SLOWDOWN * dearest_task(browser, server, options.hands)
    kilobytes, first_move, back = map(median, zip(*visits, strict=True))
    too_long = f"{len(long_tasks)}, the longest {max(long_tasks):.0f} ms" if long_tasks else "none"
    figures = [
        ("Cold home page to first move, transferred", f"{kilobytes:.0f} kB", "300 kB", kilobytes <= 300),
        ("The same at 1.6 Mbit/s and 150 ms", f"{first_move:.2f} s", "3 s", first_move < 3),
        ("Return to the true table on that link", f"{back:.2f} s", "2 s", back <= 2),
        (f"Tasks over 50 ms, CPU {SLOWDOWN}x slower", too_long, "none", not long_tasks),
        (f"The dearest task's own CPU time, times {SLOWDOWN}", f"{dearest:.0f} ms", "50 ms", dearest <= 50),
    ]
    for name, figure, target, met in figures:
        print(f"{name}: {figure} (target {target}){'' if met else ' MISSED'}")
    return 0 if all(met for *_, met in figures) else 1


def cold_visit(browser, server):
    """Kilobytes and seconds to the first move, then the seconds to come back from a dead socket."""
    with Proxy(server.port, **SLOW_LINK) as link, browser.new_context(locale="ar", **PHONE) as context:
        page = context.new_page()
        started = time.perf_counter()
        first_move = begin(page, link.url)
        seconds = time.perf_counter() - started
        first_move.tap()
        page.wait_for_load_state("networkidle")  # pictures that are still on their way count too
        return sum(link.carried.values()) / 1000, seconds, time_to_return(page, link)


def begin(page, url):
    """Taps Play now as soon as it shows, and returns the first move once it can be made."""
    page.goto(url, wait_until="domcontentloaded")
    action(page, "play-bots").tap()
    page.wait_for_url("**/t/*/", wait_until="commit")
    wait_for_link(page, "live")
    wait_for(page, ENABLED)  # the shuffle comes in between
    return page.locator(ENABLED).first


def time_to_return(page, link):
    set_hidden(page, True)
    link.drop()
    link.restore()
    started = time.perf_counter()
    set_hidden(page, False)
    wait_for_link(page, "lost")
    wait_for_link(page, "live")
    return time.perf_counter() - started


def wait_for_link(page, state):
    wait_for(page, f"html[data-link={state}]")


def wait_for(page, selector):
    """Playwright's own waits look too seldom to be timed."""
    page.evaluate(
        """async (selector) => {
          const moment = () => new Promise((go) => setTimeout(go, 10));
          while (!document.querySelector(selector)) await moment();
        }""",
        selector,
    )


def slowed_play(browser, server, hands):
    """The milliseconds of each task over 50 ms, from the first tap on."""
    with browser.new_context(locale="ar", **PHONE) as context:
        page = context.new_page()
        begin(page, server.url).hover()
        page.locator(ENABLED).evaluate_all("() => {}")  # or Playwright would load its own script during play
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.evaluate(NOTE_LONG_TASKS)
        play_hands(page, hands)
        return page.evaluate("longTasks")


def dearest_task(browser, server, hands):
    """The most milliseconds of CPU that one task of the page's main thread takes at full speed."""
    with browser.new_context(locale="ar", **PHONE) as context:
        page = context.new_page()
        begin(page, server.url).hover()
        browser.start_tracing(
            page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"]
        )
        play_hands(page, hands)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    main_thread = next(event["tid"] for event in events if event["name"] == "ParseHTML")
    tasks = [event for event in events if (event["name"], event["tid"]) == ("RunTask", main_thread)]
    return max(task.get("tdur", 0) for task in tasks) / 1000


def play_hands(page, hands):
    scored = page.locator("#tally tbody th")
    play_on([page], lambda: scored.count() >= hands or page.locator("[data-winner]").count())
    page.wait_for_timeout(4000)  # the last score sheet


if __name__ == "__main__":
    sys.exit(main())
