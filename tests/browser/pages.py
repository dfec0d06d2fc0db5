"""What tests and benchmarks do with a page."""

import time

from playwright.sync_api import expect

PATIENCE = 40  # seconds; only a failing test waits this long

DESKTOP = {"viewport": {"width": 1100, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

# The address bar's pop-ups cost a second of CPU for each new visitor. Only the last --disable-features
# counts, so Playwright's own, which keep the browser quiet, are said again.
_UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
LEAN = [f"--disable-features={_UNWANTED}"]

ENABLED = '[data-move]:not([disabled], [aria-disabled="true"])'


def until(reached, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not (result := reached()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def wait_until_live(page):
    expect(page.locator("html")).to_have_attribute("data-link", "live")
    expect(page.locator("html")).to_have_attribute("data-extras", "ready")


def move(page, token):
    return page.locator(f'[data-move="{token}"]')


def action(page, name):
    return page.locator(f'[data-action="{name}"]:visible')


def on_table(page, card):
    return page.locator(f'#centre [data-card="{card}"]')


def tap_anyway(control):
    """Playwright would wait for a dimmed card to be enabled. A finger does not."""
    control.tap(force=True)


def cards_in(page, area):
    return page.locator(f"{area} [data-card]").evaluate_all("all => all.map((card) => card.dataset.card)")


def open_dialog(page, name):
    """Opens it as a player would, through the menu if its button is there."""
    opener = page.locator(f'[data-opens="{name}"]:visible')
    if not opener.count():
        page.locator('[data-opens="menu-dialog"]').click()
    opener.click()
    dialog = page.locator(f"#{name}")
    expect(dialog).to_be_visible()
    dialog.evaluate("(dialog) => dialog.getAnimations().forEach((opening) => opening.finish())")
    return dialog


def set_hidden(page, hidden):
    """A headless page is never hidden, so it is only told that it is."""
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def settle(page):
    """Waits for the fonts, and brings all motion to its end."""
    page.evaluate("document.fonts.ready.then(() => document.getAnimations().forEach((one) => one.finish()))")


def play_on(pages, done, patience=90):
    """Taps enabled moves through the page hooks alone, until `done()`. Returns how many it tapped."""
    taps, deadline = 0, time.monotonic() + patience
    touch = {page: page.evaluate("navigator.maxTouchPoints > 0") for page in pages}
    while not done():
        assert time.monotonic() < deadline, "the game stalled"
        before = taps
        for page in pages:
            tokens = page.locator(ENABLED).evaluate_all("all => all.map((control) => control.dataset.move)")
            if tokens:
                control = move(page, "sun" if "sun" in tokens else tokens[taps % len(tokens)])
                control.tap() if touch[page] else control.click()
                taps += 1
        if taps == before:
            time.sleep(0.03)
        else:
            deadline = time.monotonic() + patience
    return taps


def has_result(pages):
    return all(page.locator("[data-winner]").count() for page in pages)
