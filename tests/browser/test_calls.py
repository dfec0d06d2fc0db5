"""The majlis's calls, and the rules that a host chooses."""

from playwright.sync_api import expect

from engine.rules import MAJLIS
from tests.engine.support import deck_for
from tests.support.tables import waiting_table

from .pages import ENABLED, action, move, open_dialog, play_on, tap_anyway, until
from .positions import HOKM, dealt, hand_of, log_of


def test_a_doubled_locked_hand(site):
    table = dealt(f"{HOKM}, 0 hokm:H", people=(0, 1), rules=MAJLIS)
    buyer, defender = pages = site.seated(table, 0), site.seated(table, 1)
    move(defender, "double:locked").tap()
    expect(buyer.locator("#calls")).to_contain_text("Raise the stakes?")
    move(buyer, "pass").tap()
    for page in pages:
        expect(page.locator(".contract")).to_contain_text("Double, locked")

    expect(move(buyer, "AS")).to_be_enabled()
    expect(move(buyer, "JH")).to_be_disabled()
    tap_anyway(move(buyer, "JH"))
    expect(buyer.locator("#notice")).to_contain_text("The hand is locked")

    play_on(pages, lambda: table.match.hands.count() > 1)
    points = table.match.hands.first().result["points"]
    assert min(points) == 0, "one team takes all of a doubled hand"
    line = open_dialog(buyer, "tally-dialog").locator("tbody tr").first
    expect(line).to_contain_text("Double, locked")
    expect(line.locator("td")).to_have_text([str(figure) for figure in points])


def test_kawesh_out_of_turn(site):
    table = dealt(rules=MAJLIS)
    first, holder = site.seated(table, 0), site.seated(table, 3)
    expect(move(first, "kawesh")).to_have_count(0)
    expect(holder.locator(ENABLED)).to_have_text(["Kawesh"])
    move(holder, "kawesh").tap()
    until(lambda: table.match.hands.count() == 2)
    assert log_of(table) == ["3 kawesh"]
    expect(holder.locator("#seat_bottom")).to_contain_text("Dealer")
    for card in hand_of(table).held[0]:
        expect(move(first, card)).to_be_visible()


def test_sawa_ends_the_hand_in_one_tap(site):
    table = dealt(HOKM, deck=deck_for(3, "JH", 0, {0: "9H AH TH KH QH JH AS AC"}))
    page = site.seated(table)
    action(page, "sawa").tap()
    expect(open_dialog(page, "tally-dialog").locator("tbody").first).to_contain_text("Kaboot")
    assert len(log_of(table)) == 4 + 32


def test_passing_ahead_answers_the_overcall_and_the_double(site):
    table = dealt("0 hokm", rules=MAJLIS)
    page, others = site.seated(table, 3), site.others(table, (0, 1, 2))
    action(page, "pass-ahead").tap()
    expect(action(page, "pass-ahead")).to_have_attribute("aria-pressed", "true")
    others("1 pass, 2 pass")
    until(lambda: log_of(table)[-1] == "3 pass")
    others("0 hokm:H, 1 pass")
    expect(page.locator("#hand button")).to_have_count(8)
    assert log_of(table)[-2:] == ["1 pass", "3 pass"]


def test_passing_ahead_can_be_taken_back(site):
    table = dealt("0 hokm", rules=MAJLIS)
    page, others = site.seated(table, 2), site.others(table, [1])
    action(page, "pass-ahead").tap()
    action(page, "pass-ahead").tap()
    others("1 pass")
    move(page, "sun").tap()
    until(lambda: log_of(table)[-1] == "2 sun")


def test_the_hosts_rules_and_clock_reach_the_others(site):
    table = waiting_table(people=(0, 1))
    host, friend = site.seated(table, 0), site.seated(table, 1)
    in_force = friend.locator("#waiting .in-force")
    host.get_by_label("Majlis (full)", exact=True).check()
    expect(in_force).to_contain_text("Rules: Majlis")
    host.locator("[data-preset=majlis] summary").tap()
    host.locator("[name=majlis][value=kawesh]").uncheck()
    expect(in_force).to_contain_text("No Kawesh")
    host.locator("[name=majlis][value=reverse_kaboot]").check()
    expect(in_force).to_contain_text("Reverse Kaboot")
    host.locator("[name=clock][value='60']").check()
    expect(in_force).to_contain_text("60 seconds a turn")

    action(host, "start").tap()
    expect(friend.get_by_role("timer")).to_be_visible()
    expect(open_dialog(friend, "menu-dialog")).to_contain_text("Reverse Kaboot")
