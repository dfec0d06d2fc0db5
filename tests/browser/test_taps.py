"""A tap counts only for what was under the finger long enough to be seen."""

from playwright.sync_api import expect

from engine.rules import MAJLIS

from .pages import action, move, on_table, open_dialog, until
from .positions import HOKM, dealt, log_of

PACE = 1

#: Taps each button of a panel at `old`'s place, just after `change` has come or gone.
TAP_LATE = """([old, change]) => {
  const { x, y, width, height } = document.querySelector(old).getBoundingClientRect();
  const tap = { bubbles: true, cancelable: true, detail: 1, clientX: x + width / 4, clientY: y + height / 2 };
  const was = !document.querySelector(change);
  window.tapped = new Promise((done) => {
    const watch = new MutationObserver(() => {
      if (!document.querySelector(change) === was) return;
      watch.disconnect();
      setTimeout(() => {
        for (const button of document.querySelectorAll(`${old.split(" ")[0]} button`)) {
          button.dispatchEvent(new MouseEvent("click", tap));
        }
        done();
      }, 100);
    });
    watch.observe(document.body, { childList: true, subtree: true, attributes: true });
  });
}"""


def test_a_second_tap_on_a_lead_chooses_no_other_card(site):
    page = site.seated(dealt(HOKM))
    page.evaluate(TAP_LATE, ["#hand #held-AS", "#held-AS"])
    move(page, "AS").tap()
    page.evaluate("tapped")
    expect(on_table(page, "AS")).to_be_attached()
    assert page.locator("#hand [data-my-choice]").count() == 0
    page.wait_for_timeout(600)
    move(page, "TS").tap(force=True)
    expect(move(page, "TS")).to_have_attribute("data-my-choice", "ahead")


def test_a_call_that_has_just_taken_a_button_s_place_is_not_made(site):
    table = dealt("0 hokm, 1 pass", rules=MAJLIS)
    page, others = site.seated(table, 3), site.others(table, [2])
    expect(action(page, "pass-ahead")).to_be_enabled()
    page.evaluate(TAP_LATE, ["#calls #pass-ahead", "#call-pass"])
    others("2 pass")
    page.evaluate("tapped")
    move(page, "pass").tap()
    until(lambda: len(log_of(table)) > 3)
    assert log_of(table)[3] == "3 pass"


def test_a_tap_that_closes_a_dialog_twice_plays_no_card(site):
    page = site.seated(table := dealt(HOKM))
    open_dialog(page, "menu-dialog")
    page.evaluate(TAP_LATE, ["#hand #held-AS", "dialog[open]"])
    page.keyboard.press("Escape")
    page.evaluate("tapped")
    move(page, "TS").tap()
    until(lambda: len(log_of(table)) > 4)
    assert log_of(table)[4] == "0 TS"
