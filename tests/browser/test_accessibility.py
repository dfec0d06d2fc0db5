"""axe-core finds nothing serious on any page, dialog or phase, in either language, light or dark."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.tables import seating
from tests.support.tables import player_at, waiting_table

from .axe import serious_faults
from .pages import action, open_dialog, wait_until_live
from .phases import PHASES, lobby_and_stats, playing

PACE = 100  # so that the score sheet stays

pytestmark = pytest.mark.parametrize("locale", ["ar", "en"])


@pytest.mark.parametrize("phase", PHASES)
def test_each_phase(site, phase, locale):
    assert serious_faults(site.seated(phase(), locale=locale)) == []


def test_each_dialog(site, locale):
    table = playing()
    seating.leave(table.pk, player_at(table, 3).pk)  # so that a friend can be invited
    page = site.seated(table, locale=locale)
    # Their own tests open and check these.
    others = "#person-dialog, #fair-dialog, #voice-dialog, #qayd-dialog, #hand-dialog, #friends-dialog"
    names = page.locator(f"dialog:not({others})").evaluate_all("all => all.map((dialog) => dialog.id)")
    assert len(names) > 5
    for name in names:
        dialog = open_dialog(page, name)
        expect(dialog.locator("[hx-get]:empty")).to_have_count(0)
        assert serious_faults(page) == [], name
        page.keyboard.press("Escape")


def test_the_waiting_room_and_the_seat_link(site, locale):
    host, stranger = site.seated(waiting_table((0, 1)), locale=locale), site.visitor(locale=locale)
    assert serious_faults(host) == []
    stranger.goto(host.url)
    wait_until_live(stranger)
    expect(action(stranger, "sit").first).to_be_enabled()
    assert serious_faults(stranger) == []
    stranger.goto(open_dialog(host, "seat-link-dialog").locator("input").input_value())
    assert serious_faults(stranger) == []


def test_each_page(site, locale):
    site.expect_errors("status of 404")
    page = site.visitor(locale=locale)
    names = [
        "home",
        "lesson",
        "fair",
        "how_to_play",
        "identity",
        "offline",
        "account_login",
        "account_signup",
    ]
    for address in [*map(reverse, names), *lobby_and_stats(), "/join/?code=000000", "/nowhere/"]:
        page.goto(address)
        assert serious_faults(page) == [], address


def test_watching_and_the_quick_match_wait(site, locale):
    page = site.visitor(locale=locale)
    page.goto(playing().get_absolute_url())
    wait_until_live(page)
    expect(page.locator("#onlooker")).to_be_visible()
    assert serious_faults(page) == []
    page.goto(reverse("lobby"))
    action(page, "quick-partner").tap()
    expect(page.locator("[data-needs-partner]")).to_be_visible()
    assert serious_faults(page) == []
