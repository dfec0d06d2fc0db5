"""Names, pauses, conceding, leaving, and moving to another device."""

from playwright.sync_api import expect

from tests.support.tables import play_until, started_table, waiting_table

from .pages import action, cards_in, move, on_table, open_dialog, wait_until_live
from .positions import HOKM, dealt


def test_a_new_name_reaches_the_others(site):
    site.expect_errors("status of 422")
    table = dealt(HOKM)
    page, friend = site.seated(table, 0), site.seated(table, 1)
    dialog = open_dialog(page, "name-dialog")
    dialog.locator("[name=name]").fill("   ")
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("alert")).to_be_visible()
    dialog.locator("[name=name]").fill("أم خالد")
    dialog.get_by_role("button", name="Save").tap()
    expect(dialog).to_be_hidden()
    expect(friend.locator("#seat_left .name")).to_have_text("أم خالد")


def test_the_link_is_copied(site):
    page = site.seated(waiting_table(), permissions=["clipboard-read", "clipboard-write"])
    page.locator(".lobby [data-copies]").tap()
    expect(page.get_by_role("alert")).to_have_text("The link is copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_a_table_agrees_to_pause_and_goes_on(site):
    table = dealt(HOKM, people=(0, 1), clock=60)
    page, friend = pages = site.seated(table, 0), site.seated(table, 1)
    open_dialog(page, "menu-dialog")
    action(page, "pause").tap()
    action(friend, "agree").tap()
    expect(page.get_by_text("The match is paused")).to_be_visible()
    expect(move(page, "AS")).to_be_disabled()
    expect(page.get_by_role("timer")).to_have_count(0)
    for each in pages:
        action(each, "resume").tap()
    move(page, "AS").tap()
    expect(move(friend, "KS")).to_be_enabled()


def test_a_team_concedes_only_if_both_agree(site):
    table = dealt(HOKM, people=(0, 2))
    page, partner = site.seated(table, 0), site.seated(table, 2)
    for answer in ("refuse", "agree"):
        expect(page.locator("#banner")).to_be_empty()
        open_dialog(page, "concede-dialog")
        action(page, "concede").tap()
        expect(page.locator("#banner")).to_contain_text("Waiting for the others")
        action(partner, answer).tap()
    for each in (page, partner):
        expect(each.locator("[data-winner=them]")).to_contain_text("Your team conceded.")


def test_a_friend_takes_the_seat_of_someone_who_left_from_the_next_deal(site):
    table = dealt(HOKM)
    leaver, friend = site.seated(table, 1), site.visitor()
    friend.goto(leaver.url)
    expect(friend.get_by_text("This table is full")).to_be_visible()
    open_dialog(leaver, "leave-dialog")
    action(leaver, "leave").tap()
    expect(action(leaver, "play-bots")).to_be_visible()

    action(friend, "sit").tap()
    expect(friend.get_by_text("as soon as this hand ends")).to_be_visible()
    wait_until_live(friend)
    assert cards_in(friend, "#hand") == []
    play_until(table, lambda state: state.hand.result)
    site.others(table, [0])  # makes the room load the hand's end
    expect(friend.locator("#hand .card")).to_have_count(5)


def test_the_seat_link_moves_a_seat_to_another_device(site):
    old, new = site.seated(dealt(HOKM)), site.visitor()
    new.goto(open_dialog(old, "seat-link-dialog").get_by_label("Link", exact=True).input_value())
    action(new, "take-seat").tap()
    move(new, "AS").tap()
    expect(on_table(new, "AS")).to_be_visible()
    expect(old.locator("#hand [data-card], dialog[open]")).to_have_count(0)
    expect(old.get_by_text("You no longer have a seat")).to_be_attached()


def test_a_friend_with_only_the_code_is_let_into_a_running_match(site):
    table = started_table(people=(0, 1))
    host, friend = site.seated(table), site.visitor()
    friend.goto(f"/join/?code={table.code}")
    friend.get_by_label("The name that others see").fill("Badr")
    action(friend, "ask").tap()
    expect(host.locator("#banner")).to_contain_text("Badr asks to come in")
    action(host, "allow").tap()
    friend.wait_for_url(f"**{table.get_absolute_url()}")
