"""Sound, vibration, the tab's title, the wake lock and the look, with their switches."""

import re

import pytest
from playwright.sync_api import expect

from .pages import action, move, open_dialog, set_hidden, until
from .positions import HOKM, dealt

# A headless browser has no speaker, motor or screen, so what it is asked for is noted.
LISTEN = """
window.asked = [];
for (const [node, name] of [[OscillatorNode, "tone"], [AudioBufferSourceNode, "flick"]]) {
  node.prototype.start = () => asked.push(name);
  node.prototype.stop = () => {};
}
window.AudioContext = class extends AudioContext {
  constructor(...options) {
    super(...options);
    window.audio = this;
  }
};
navigator.vibrate = () => asked.push("vibration");
window.locks = 0;
const request = async () => (locks++, { release: async () => locks-- });
Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""
SWITCHES = {
    "flick": "Card sounds",
    "tone": "Sound on your turn",
    "vibration": "Vibrate on your turn",
    "title": "Show your turn in the tab's title",
}


@pytest.mark.parametrize("silenced", [None, *SWITCHES])
def test_each_signal_has_its_own_switch(site, silenced):
    table = dealt(HOKM)
    page, others = site.seated(table, 1, script=LISTEN), site.others(table, [0])
    settings = open_dialog(page, "settings")
    if silenced:
        settings.get_by_label(SWITCHES[silenced]).uncheck()
    settings.get_by_label("Close").tap()
    until(lambda: page.evaluate("window.audio?.state === 'running'"))
    assert "Your turn" not in page.title()

    others("0 AS")
    expect(move(page, "KS")).to_be_enabled()

    def given():
        asked = page.evaluate("new Promise((answer) => setTimeout(answer, 0, asked))")  # after its timers
        return {*asked, *["title"] * ("Your turn" in page.title())}

    until(lambda: given() >= SWITCHES.keys() - {silenced})
    assert silenced not in given()
    move(page, "KS").tap()
    expect(page).not_to_have_title(re.compile("Your turn"))


def test_the_screen_stays_awake_only_while_a_match_is_in_sight(site):
    page = site.seated(dealt(people=(0,)), script=LISTEN)
    assert page.evaluate("locks") == 1
    set_hidden(page, True)
    assert page.evaluate("locks") == 0
    set_hidden(page, False)
    assert page.evaluate("locks") == 1
    open_dialog(page, "concede-dialog")
    action(page, "concede").tap()
    expect(page.locator("[data-winner]")).to_be_visible()
    until(lambda: page.evaluate("locks") == 0)


def colours(page):
    cards = page.locator("#hand .card")
    return set(cards.evaluate_all("all => all.map((card) => getComputedStyle(card).color)"))


def test_the_four_colour_deck_and_the_dark_theme_are_remembered(site):
    page = site.seated(dealt(HOKM))
    assert len(colours(page)) == 2
    expect(page.locator("html")).to_have_css("color-scheme", "light only")
    settings = open_dialog(page, "settings")
    settings.get_by_label("Four-colour deck").check()
    settings.get_by_label("Dark").check()
    page.reload()
    assert len(colours(page)) == 4
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_theme_follows_the_device(site):
    page = site.visitor(color_scheme="dark")
    page.goto("/")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.emulate_media(color_scheme="light")
    expect(page.locator("html")).to_have_css("color-scheme", "light only")
