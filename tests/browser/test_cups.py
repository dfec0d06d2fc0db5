"""Cups and the scorekeeper, through their page hooks."""

from playwright.sync_api import expect

from games.scorekeeper.models import Line

from .axe import serious_faults
from .pages import DESKTOP, action, has_result, open_dialog, play_on, until, wait_until_live


def test_one_person_plays_a_cup_while_a_television_follows(site):
    page, television = site.visitor(reduced_motion="reduce"), site.visitor(device=DESKTOP)
    page.goto("/tournaments/")
    action(page, "new-tournament").tap()
    action(page, "enter").tap()
    expect(page.locator("[data-standing]")).to_be_visible()
    television.goto(f"{page.url}tv/")
    action(page, "start").tap()
    expect(television.locator('[data-state="called"]')).to_be_visible()
    expect(action(page, "hold")).to_be_visible()
    page.wait_for_load_state()
    assert not serious_faults(page)
    action(page, "play-match").tap()
    wait_until_live(page)
    play_on([page], lambda: television.locator('[data-state="playing"] [data-score]:not(:empty)').count())
    open_dialog(page, "concede-dialog").locator("[data-action=concede]").tap()
    until(lambda: has_result([page]))
    action(page, "cup").tap()
    for each in (page, television):
        expect(each.locator("[data-champion]")).to_be_visible()


def add_hand(page, us, them):
    page.locator("#typing [name=us]").fill(us)
    page.locator("#typing [name=them]").fill(them)
    action(page, "add-hand").tap()


def expect_totals(page, us, them):
    expect(page.locator("[data-total]")).to_have_text([us, them])


def test_hands_wait_on_the_phone_and_arrive_once_each_even_after_a_reload(site):
    page, follower = site.visitor(service_workers="allow"), site.visitor(device=DESKTOP)
    page.goto("/score/")
    action(page, "new-sheet").tap()
    add_hand(page, "١٠", "6")
    follower.goto(page.url)
    expect_totals(follower, "10", "6")
    assert not serious_faults(page)
    page.evaluate("navigator.serviceWorker.ready")
    page.reload()
    until(lambda: page.evaluate("caches.match(location.pathname, {ignoreVary: true}).then(Boolean)"))

    site.kill_server()
    for hand in (("26", ""), ("99", "99")):
        add_hand(page, *hand)
    action(page, "undo").tap()
    expect(page.locator("#waiting")).to_be_visible()
    page.reload()
    expect_totals(page, "36", "6")
    add_hand(page, "0", "152")
    site.server.start()
    for each in (page, follower):
        expect(each.locator("[data-winner=them]")).to_be_visible()
        expect_totals(each, "36", "158")
    assert list(Line.objects.filter(is_undone=False).values_list("us", flat=True)) == [10, 26, 0]
