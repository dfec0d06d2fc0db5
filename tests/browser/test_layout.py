"""The table fits every screen with no scrolling, and everything on it can be tapped."""

import pytest

from tests.support.tables import waiting_table

from .pages import open_dialog, settle
from .phases import PHASES, lobby_and_stats

PACE = 100  # so that the score sheet stays

SCREENS = [(320, 568), (568, 320), (375, 667), (667, 375), (390, 844), (844, 390), (820, 1180), (1440, 800)]

# In landscape the hand runs off the bottom on purpose, so only the part that shows is measured.
FAULTS = """(mayScroll) => {
  for (const animation of document.getAnimations()) animation.finish();
  const root = document.scrollingElement, faults = [];
  if (root.scrollWidth > innerWidth) faults.push("scrolls sideways");
  if (root.scrollHeight > innerHeight && !mayScroll) faults.push("scrolls");
  const top = document.querySelector("dialog[open], .sheet") ?? document.body;
  if (top.matches(".sheet") && top.scrollHeight > top.clientHeight + 1) faults.push("the sheet scrolls");
  for (const control of top.querySelectorAll("button, .button, summary, label")) {
    if (!control.checkVisibility()) continue;
    const box = control.getBoundingClientRect(), name = control.id || control.outerHTML.slice(0, 90);
    const bottom = mayScroll ? box.bottom : Math.min(box.bottom, innerHeight);
    if (bottom - box.top < 43.5) faults.push(`low: ${name}`);
    const inMiddle = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!mayScroll && !control.contains(inMiddle)) faults.push(`covered: ${name}`);
  }
  return faults;
}"""


def faults_on_each_screen(page, may_scroll=False):
    found = {}
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        found[width, height] = page.evaluate(FAULTS, may_scroll)
    return {screen: faults for screen, faults in found.items() if faults}


@pytest.mark.parametrize("locale", ["ar", "en"])
@pytest.mark.parametrize("phase", PHASES)
def test_the_table_fits(site, phase, locale):
    assert faults_on_each_screen(site.seated(phase(), locale=locale)) == {}


@pytest.mark.parametrize("locale", ["ar", "en"])
def test_the_other_pages_scroll_only_downward(site, locale):
    page = site.seated(waiting_table((0, 1)), locale=locale)
    assert faults_on_each_screen(page, may_scroll=True) == {}
    for dialog in ("menu-dialog", "settings"):
        open_dialog(page, dialog)
        assert faults_on_each_screen(page, may_scroll=True) == {}
    for address in ("/", "/how-to-play/", *lobby_and_stats()):
        page.goto(address)
        assert faults_on_each_screen(page, may_scroll=True) == {}, address
