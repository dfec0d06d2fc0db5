"""Large text, other time zones, and networks that get in the way."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.models import Match
from games.stats.counting import count_finished
from tests.support.tables import deal_next

from .pages import action, move, open_dialog, settle, wait_until_live
from .phases import bidding, doubling, playing, result, score_sheet
from .positions import HOKM, dealt
from .test_layout import FAULTS

PACE = 100


@pytest.mark.parametrize("locale", ["ar", "en"])
@pytest.mark.parametrize("phase", [bidding, doubling, playing])
def test_every_move_can_be_tapped_with_text_at_200_percent(site, phase, locale):
    page = site.seated(phase(), locale=locale, viewport={"width": 360, "height": 640})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    settle(page)
    assert page.evaluate(FAULTS, False) == []


def test_a_bubble_covers_no_call(site):
    page = site.seated(dealt(), viewport={"width": 320, "height": 568})
    open_dialog(page, "chat-dialog").locator("input").fill("a long message " * 10)
    page.keyboard.press("Enter")
    expect(page.locator("#chat-bubbles p")).to_have_css("visibility", "hidden")


def test_dates_are_the_viewer_s(site):
    table = result()
    Match.objects.filter(pk=table.match_id).update(finished_at=datetime(2026, 3, 1, 16, tzinfo=UTC))
    count_finished()
    page = site.visitor(table.host, timezone_id="Asia/Tokyo")
    page.goto(f"/p/{table.host.slug}/")
    expect(page.locator(".history time")).to_have_text("2 March 2026")


def test_the_score_sheet_can_be_opened_again(site):
    table = score_sheet()
    deal_next(table)
    page = site.seated(table)
    open_dialog(page, "tally-dialog")
    action(page, "last-sheet").click()
    expect(page.locator("#last-sheet").get_by_text("Card points")).to_be_visible()


def test_a_tap_with_no_connection_is_answered_even_under_a_dialog(site):
    page = site.seated(dealt(HOKM))
    site.kill_server()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    box = move(page, "AS").bounding_box()
    page.touchscreen.tap(box["x"] + 9, box["y"] + 30)
    expect(page.locator("#notice")).to_contain_text("that move was not made")
    site.server.start()
    wait_until_live(page)
    open_dialog(page, "menu-dialog")
    page.evaluate("document.getElementById('notice').replaceChildren('Above')")
    expect(page.locator("#notice:popover-open")).to_have_text("Above")


def test_a_proxy_that_drops_sockets_is_named_on_the_page_and_in_the_log(site):
    site.expect_errors(r"WebSocket|426|htmx:ws")
    nowhere = """{
      const Real = WebSocket;
      WebSocket = class extends Real { constructor() { super("ws://" + location.host + "/blocked/") } };
    }"""
    site.expect_errors("No route found")
    page = site.visitor(script=nowhere)
    page.goto(dealt().get_absolute_url())
    expect(page.get_by_text("blocks its WebSockets")).to_be_visible()
    assert "Upgrade header" in site.server.log


def test_a_proxy_s_502_gives_the_offline_page(site):
    site.expect_errors("502")
    page = site.visitor(service_workers="allow")
    page.context.route("**/lobby/", lambda route: route.fulfill(status=502))  # before the worker starts
    page.goto("/")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto("/lobby/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()


def test_an_app_s_own_browser_is_offered_the_seat_link(site):
    page = site.visitor(user_agent="Mozilla/5.0 (Linux; Android 14; wv) Chrome/130.0 Mobile Safari/537.36")
    page.goto("/")
    action(page, "play-friends").click()
    page.locator("[data-in-app] button").click()
    expect(page.locator("#seat-link-dialog input")).to_be_visible()
