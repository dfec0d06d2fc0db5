"""The ways to play a card."""

import pytest
from playwright.sync_api import expect

from games.models import MadeBy
from tests.support.tables import play_until

from .pages import DESKTOP, cards_in, move, on_table, open_dialog, tap_anyway, until
from .positions import FIRST_TRICK, HOKM, dealt, log_of

PACE = 0.1


def drag(page, card, up, by_touch=False):
    move(page, card).hover()
    box = move(page, card).bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if by_touch:
        touch = page.context.new_cdp_session(page)
        for kind, at in [("Start", [y]), ("Move", [y - up / 2]), ("Move", [y - up]), ("End", [])]:
            points = [{"x": x, "y": height} for height in at]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    else:
        page.mouse.down()
        page.mouse.move(x, y - up, steps=3)
        page.mouse.up()


@pytest.mark.parametrize("by_touch", [False, True], ids=["mouse", "touch"])
def test_a_long_drag_plays_a_card_and_a_short_one_puts_it_back(site, by_touch):
    table = dealt(HOKM)
    page = site.seated(table, **({} if by_touch else {"device": DESKTOP}))
    drag(page, "TS", 25, by_touch)
    expect(move(page, "TS").locator(".card")).to_have_css("opacity", "1")
    drag(page, "AS", 120, by_touch)
    expect(on_table(page, "AS")).to_be_visible()
    expect(page.locator(".flying")).to_have_count(0)
    assert log_of(table)[4:] == ["0 AS"]


def test_with_the_confirming_tap_the_first_only_lifts_a_card(site):
    table = dealt(HOKM)
    page = site.seated(table)
    open_dialog(page, "settings").get_by_label("Confirm each card").check()
    page.keyboard.press("Escape")
    for card in ("TS", "AS"):
        move(page, card).tap()
        expect(page.locator("[data-my-choice]")).to_have_attribute("data-move", card)
    move(page, "AS").tap()
    expect(on_table(page, "AS")).to_be_visible()
    assert log_of(table)[4:] == ["0 AS"]


def test_a_dimmed_card_says_why(site):
    page = site.seated(dealt(f"{HOKM}, 0 AS"), 1)
    expect(move(page, "KD").locator(".card")).not_to_have_css("filter", "none")
    tap_anyway(move(page, "KD"))
    expect(page.get_by_role("alert")).to_contain_text("You must follow suit: play spades")
    move(page, "KS").tap()
    expect(on_table(page, "KS")).to_be_visible()


def test_a_card_chosen_ahead_is_played_in_its_turn(site):
    table = dealt(f"{HOKM}, 0 AS")
    page, others = site.seated(table, 2), site.others(table, [1])
    tap_anyway(move(page, "QS"))
    expect(move(page, "QS")).to_have_attribute("data-my-choice", "ahead")
    others("1 8S")
    expect(on_table(page, "QS")).to_be_visible()


def test_a_card_chosen_ahead_is_let_go_if_it_turns_out_not_to_be_legal(site):
    table = dealt(HOKM)
    page, others = site.seated(table, 1), site.others(table, [0])
    tap_anyway(move(page, "KD"))
    expect(move(page, "KD")).to_have_attribute("data-my-choice", "ahead")
    others("0 AS")
    expect(move(page, "KS")).to_be_enabled()
    expect(page.locator("[data-my-choice], #notice p")).to_have_count(0)


def test_the_last_card_plays_itself(site):
    table = dealt(HOKM, people=(0,))
    play_until(table, lambda state: len(state.hand.tricks) == 7)
    site.seated(table)
    until(lambda: len(log_of(table)) >= 4 + 32)
    assert table.match.moves.get(seat=0, seq__range=(32, 35)).made_by == MadeBy.LAST_CARD


def test_the_last_trick_is_one_tap_away(site):
    page = site.seated(dealt(f"{HOKM}, {FIRST_TRICK}, 0 TS"))
    dialog = open_dialog(page, "last-trick-dialog")
    assert cards_in(page, "#last_trick .recall") == ["AS", "8S", "JS", "7S"]
    expect(dialog).to_contain_text("Sira")
    page.touchscreen.tap(5, 5)
    expect(dialog).to_be_hidden()
