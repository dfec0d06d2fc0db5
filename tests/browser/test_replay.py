"""The replay, the review and a second try, as a visitor uses them."""

import re

from playwright.sync_api import expect

from engine.bots import load_core
from games.models import Job
from tests.games.review.matches import blundered, conceded, player_in
from tests.support.tables import deal_next, play, play_until

from .axe import serious_faults
from .pages import DESKTOP, action, cards_in, move, on_table, settle, wait_until_live
from .positions import DECK, FIRST_TRICK, HOKM, dealt

SLOWEST_REVIEW = 300_000  # ms; on a machine that may be busy


def two_hands():
    table = dealt(f"{HOKM}, {FIRST_TRICK}")
    play_until(table, lambda state: state.hand.result)
    deal_next(table, DECK)
    play(table, "1 pass")
    return conceded(table)


def steer(page, name):
    return page.locator(f'[data-steer="{name}"]')


def expect_place(page, hand, move, seat=0, cards="open"):
    expect(page).to_have_url(re.compile(rf"\?hand={hand}&move={move}&seat={seat}&cards={cards}$"))


def swipe(page, across):
    touch = page.context.new_cdp_session(page)
    for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None)]:
        points = [] if share is None else [{"x": 190 + across * share, "y": 220}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_stepping_on_a_phone_needs_no_network_and_a_link_opens_the_same_move(site):
    match = two_hands()
    page = site.visitor(player_in(match), locale="ar")
    page.goto(match.table.get_absolute_url())
    action(page, "replay").tap()
    expect_place(page, 1, 0)
    expect(page.locator(".held .card:visible")).to_have_count(15)

    asked = []
    page.on("request", lambda request: "/m/" in request.url and asked.append(request.url))
    for _ in range(5):
        steer(page, "on").dispatch_event("click")  # a slow tap would count as holding the button
    expect(on_table(page, "AS")).to_be_visible()
    swipe(page, -90)
    expect(on_table(page, "8S")).to_be_visible()
    swipe(page, 90)
    expect(on_table(page, "8S")).to_have_count(0)
    steer(page, "cards").dispatch_event("click")
    expect(page.locator(".held .card:visible")).to_have_count(0)
    assert asked == []

    page.locator("#seat_right .avatar").click()
    expect_place(page, 1, 5, seat=1, cards="own")
    assert set(cards_in(page, "#hand")) == {"KD", "QD", "JD", "KS", "7H", "TC", "8H", "8S"}
    assert serious_faults(page) == []

    friend = site.visitor(device={"viewport": {"width": 320, "height": 568}})
    friend.goto(page.locator("#sharing input").input_value())
    assert [cards_in(friend, area) for area in ("#hand", "#centre")] == [cards_in(page, "#hand"), ["AS"]]
    expect(friend.locator(".held .card:visible")).to_have_count(0)
    expect(steer(friend, "on")).to_be_in_viewport(ratio=1)
    settle(friend)
    assert friend.evaluate("document.documentElement.scrollWidth") == 320


def test_keys_the_slider_and_the_chart_reach_every_hand(site):
    page = site.visitor(device=DESKTOP)
    # Before the page loads: one that is open may make a request before it learns of a new route.
    page.route(re.compile("/frames/.*seat=1"), lambda route: route.abort())
    page.goto(f"/m/{two_hands().slug}/")
    expect_place(page, 1, 0)

    site.expect_errors()
    page.keyboard.press("s")
    expect(page.locator("#notice")).to_contain_text("That did not load")

    page.keyboard.press("End")
    expect(page.locator("#sheet")).to_contain_text("Score sheet")
    assert serious_faults(page) == []
    page.keyboard.press("ArrowRight")
    expect(page.locator("#note")).to_contain_text("Hand 2 of 2")
    page.locator("#slider").fill("2")
    expect(page.locator("#sheet")).to_contain_text("It ended by a concession")
    page.keyboard.press("Home")
    expect_place(page, 2, 0)
    page.keyboard.press("ArrowLeft")
    expect_place(page, 1, 37)
    page.locator('rect[data-hand="2"]').click()
    expect_place(page, 2, 0)
    page.locator(".score").click()
    page.locator('dialog [data-hand="1"]').click()
    expect_place(page, 1, 0)
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_review_shows_progress_then_the_blunder_which_is_tried_again(site):
    load_core()  # so that the server has no compiling left to do
    busy = Job.objects.create(name="review", arguments="[0]", attempts=1, held_until="2999-01-01T00:00Z")
    page = site.visitor()
    page.goto(f"/m/{blundered().slug}/")
    action(page, "review").tap()
    expect(page.locator("#review")).to_contain_text("1 review is ahead")
    expect(page.locator("#review progress")).to_be_visible()

    busy.delete()
    expect(page.locator(".mistakes a")).to_have_count(1, timeout=SLOWEST_REVIEW)

    page.locator(".mistakes a").tap()
    expect(page.locator("#note")).to_contain_text("Better:")
    expect(page.locator("#noted i")).to_have_count(1)
    assert cards_in(page, "#hand [data-made]") == ["7S"]
    expect(page.locator("#hand [data-better]")).to_be_in_viewport()
    assert serious_faults(page) == []

    action(page, "retry").tap()
    wait_until_live(page)
    expect(move(page, "7S")).to_be_visible()
    action(page, "sawa").tap()
    expect(page.locator("real-hand")).to_contain_text("points better")
    action(page, "replay").tap()
    expect_place(page, 1, 1)
