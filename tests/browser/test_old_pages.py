"""Pages that were opened some time ago, or come back to."""

import re

from playwright.sync_api import expect

from games.lobby import queue
from games.models import Table
from games.tables import matches
from tests.support.tables import play_until

from .pages import action, move, open_dialog, until, wait_until_live
from .phases import result
from .positions import HOKM, dealt

PACE = 1


def test_after_an_upgrade_a_table_keeps_its_cards_and_renews_itself_between_hands(site):
    table = dealt(HOKM, people=(0, 1))
    page = site.visitor(table.host, permissions=["local-network-access"])  # as its page is made up here

    def as_an_older_release(route):
        html = re.sub(r"(/static/|release=)[0-9a-f]{8}", r"\g<1>00000000", (answer := route.fetch()).text())
        route.fulfill(response=answer, body=html)

    page.route(f"**{table.get_absolute_url()}", as_an_older_release, times=1)
    page.goto(table.get_absolute_url())
    wait_until_live(page)
    move(page, "AS").tap()
    expect(page.locator('#centre [data-card="AS"]')).to_be_visible()
    assert "00000000" in page.content()
    play_until(table, lambda state: state.hand.result)
    with page.expect_navigation():
        site.others(table, (1,))  # makes the room load the hand's end
    assert "00000000" not in page.content()


def test_back_leaves_the_quick_match_queue(site):
    page = site.visitor()
    page.goto("/lobby/")
    action(page, "quick-match").click()
    page.wait_for_url("**/quick/")
    assert queue.waiting_for("classic") == 1
    page.go_back()
    until(lambda: queue.waiting_for("classic") == 0, patience=queue.STILL_WAITING.seconds - 1)


def test_the_pickers_remember_and_follow_the_table(site):
    page = site.visitor()
    page.goto("/")
    action(page, "choices").click()
    page.get_by_label("Easy").check()
    page.reload()
    expect(page.get_by_label("Easy")).to_be_checked()
    action(page, "play-bots").click()
    wait_until_live(page)
    open_dialog(page, "menu-dialog").get_by_role("button", name="Expert").click()
    until(lambda: Table.objects.latest("pk").level == "expert")
    page.go_back()
    expect(page.get_by_label("Expert")).to_be_checked()


def test_settings_follow_another_tab(site):
    page = site.visitor()
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/")
    open_dialog(other, "settings").get_by_label("Dark").check()
    expect(open_dialog(page, "settings").get_by_label("Dark")).to_be_checked()


def test_a_replay_keeps_the_other_hands_hidden(site):
    page, address = site.visitor(), f"/m/{result().match.slug}/"
    page.goto(address)
    page.locator('[data-steer="cards"]').click()
    expect(page.locator("#board")).not_to_have_attribute("data-open", "")
    page.goto("/")
    page.goto(address)
    expect(page.locator("#board")).not_to_have_attribute("data-open", "")


def test_a_shared_replay_checks_its_deals(site):
    page = site.visitor()
    page.goto("/")
    action(page, "play-bots").click()
    expect(move(page, "sun")).to_be_visible()
    matches.concede(match := Table.objects.latest("pk").match, 0)
    stranger = site.visitor()
    stranger.goto(f"/m/{match.slug}/")
    expect(stranger.get_by_text("Deal verified")).to_be_visible()
    record = stranger.request.get(f"/m/{match.slug}/record.json").json()
    record["hands"][0]["deck"] = " ".join(reversed(record["hands"][0]["deck"].split()))
    stranger.route("**/record.json", lambda route: route.fulfill(json=record))
    stranger.reload()
    expect(stranger.get_by_text("Check failed")).to_be_visible()
