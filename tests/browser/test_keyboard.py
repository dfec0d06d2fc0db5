"""Play with no pointer, and what a screen reader is told."""

from playwright.sync_api import expect

from .pages import DESKTOP, ENABLED, action, move, open_dialog
from .positions import HOKM, dealt, dealt_at

PACE = 0.1


def test_a_whole_hand_and_its_sheet_by_keyboard_alone(site):
    table = dealt_at((151, 140), people=(0,))  # it ends the match, so the sheet waits
    page = site.seated(table, device=DESKTOP)
    expect(move(page, "pass")).to_be_visible()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowRight")
    expect(move(page, "hokm")).to_be_focused()
    page.keyboard.press("Enter")
    for cards_left in range(8, 1, -1):
        expect(page.locator("#hand button")).to_have_count(cards_left)
        expect(page.locator(f"#hand {ENABLED}:focus")).to_be_visible()
        page.keyboard.press("Enter")

    expect(page.locator("#sheet .sheet")).to_be_focused()
    assert table.match.moves.filter(made_by="person").count() == 8
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("rowheader", name="Card points")).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.locator('#sheet [data-action="show-hand"]')).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#calls button").first).to_be_focused()


def test_the_focus_stays_on_a_card_while_others_play(site):
    table = dealt(HOKM)
    page, others = site.seated(table, 3, device=DESKTOP), site.others(table, (0, 1, 2))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowLeft")
    last = page.locator("#hand button").last
    expect(last).to_be_focused()
    others("0 AS, 1 8S")
    expect(page.locator("#centre .card")).to_have_count(2)
    expect(last).to_be_focused()


def test_the_focus_goes_to_the_calls_when_the_turn_comes(site):
    table = dealt()
    page, others = site.seated(table, 1, device=DESKTOP), site.others(table, [0])
    page.keyboard.press("ArrowDown")
    others("0 pass")
    expect(page.locator("#calls button").first).to_be_focused()


def test_a_pause_takes_the_focus_and_gives_it_back(site):
    table = dealt(HOKM, people=(0, 1))
    page, friend = site.seated(table, 0, device=DESKTOP), site.seated(table, 1)
    open_dialog(friend, "menu-dialog")
    action(friend, "pause").tap()
    action(page, "agree").press("Enter")
    expect(page.locator(".paused")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    action(friend, "resume").tap()
    expect(page.locator(f"#hand {ENABLED}:focus")).to_be_visible()


def test_calls_cards_and_tricks_are_announced(site):
    table = dealt()
    page, others = site.seated(table, 0), site.others(table, (0, 1, 2, 3))
    news = page.get_by_role("status").first
    expect(news).to_contain_text("The face-up card: Jack of hearts")
    others("0 hokm")
    expect(news).to_contain_text("أبو فهد: Hokm")
    others("1 pass, 2 pass, 3 pass, 0 AS, 1 8S")
    expect(news).to_contain_text("Sara: Eight of spades. Sira.")
    others("2 JS, 3 7S")
    expect(news).to_contain_text("The trick goes to أبو فهد. Your turn")
    expect(page.get_by_role("button", name="Ten of spades")).to_be_enabled()
