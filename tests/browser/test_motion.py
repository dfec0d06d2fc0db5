"""What is shown, in which order, at the pace that people see."""

import pytest
from playwright.sync_api import expect

from .pages import cards_in, move, on_table, open_dialog, play_on, until
from .positions import FIRST_TRICK, HOKM, dealt

PACE = 1

# Notes every card that a script sets moving, and what lay on the table after each update.
WATCH = """
window.moving = [];
window.tricks = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  if (timing.duration) moving.push(this.dataset.card);
  return animate.call(this, frames, timing);
};
addEventListener("htmx:ws:after:message:incoming", () => {
  const cards = [...document.querySelectorAll(".trick .card")].map((card) => card.dataset.card).join(" ");
  if (cards && cards !== tricks.at(-1)) tricks.push(cards);
});
"""


def test_updates_that_arrive_together_are_shown_in_order(site, proxy):
    table = dealt(f"{HOKM}, 0 7D")
    page, others = site.seated(table, through=proxy, script=WATCH), site.others(table)
    with proxy.stalled():
        others("1 KD, 2 AD, 3 8D, 2 JS, 3 7S")
    expect(move(page, "AS")).to_be_enabled()
    assert page.evaluate("tricks") == ["7D", "7D KD", "7D KD AD", "7D KD AD 8D", "JS", "JS 7S"]
    until(lambda: "7S" in page.evaluate("moving"))
    assert page.evaluate("moving") == ["KD", "AD", "8D", "JS", "7S"]


def test_a_page_that_is_far_behind_jumps_to_the_present(site, proxy):
    table = dealt(HOKM)
    page, others = site.seated(table, through=proxy, script=WATCH), site.others(table, (0, 1, 2, 3))
    with proxy.stalled():
        others(f"{FIRST_TRICK}, 0 TS, 1 KS, 2 QS, 3 9S, 0 AC, 1 TC, 2 9C, 3 7C, 0 JH, 1 7H, 2 KH, 3 QH, 0 7D")
    expect(on_table(page, "7D")).to_be_visible()
    assert not {"TS", "KS", "QS", "9S"} & set(page.evaluate("moving"))


@pytest.mark.parametrize(("reduced_motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_fly_unless_motion_is_reduced(site, reduced_motion, moves):
    table = dealt("0 hokm, 1 pass, 2 pass")
    page = site.seated(table, 1, script=WATCH, reduced_motion=reduced_motion)
    site.others(table, (0, 3))("3 pass, 0 AS")
    move(page, "KS").tap()
    expect(page.locator("#centre .card")).to_have_count(2)
    expect(page.locator(".flying")).to_have_count(0)
    moving = page.evaluate("moving")
    assert [moving.count(card) for card in ("JH", "AS", "KS")] == [moves] * 3
    assert bool(moving) == moves


def test_a_finished_trick_is_gathered(site):
    table = dealt(f"{HOKM}, 0 AS, 1 8S, 2 JS")
    page = site.seated(table, 3)
    move(page, "7S").tap()
    expect(page.locator(".trick")).to_have_attribute("data-taken-by", "right")
    expect(page.locator(".trick")).to_be_hidden()
    assert cards_in(page, "#centre .laid") == ["KD", "QD", "JD"]
    expect(page.locator("#centre .laid")).to_be_visible()


def test_a_hand_against_fast_bots_loses_no_tap_and_ends_on_its_score(site):
    table = dealt(people=(0,))
    page = site.seated(table)
    fast = open_dialog(page, "menu-dialog").get_by_role("button", name="Fast")
    fast.tap()
    expect(fast).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#wire")).to_have_css("--tempo", "0.55")
    page.keyboard.press("Escape")

    taps = play_on([page], lambda: table.match.hands.first().result)
    first = table.match.hands.first()
    assert first.moves.filter(made_by="person").count() == taps
    expect(page.locator("[data-score]")).to_have_text([str(points) for points in first.result["points"]])
