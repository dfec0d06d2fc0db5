"""Traffic that is dropped, late or cut."""

import re

from playwright.sync_api import expect

from games.models import Table

from .pages import action, cards_in, move, on_table, play_on, set_hidden, until, wait_until_live
from .positions import HOKM, dealt, hand_of, log_of

PACE = 0.1


def test_a_hidden_page_whose_traffic_was_dropped_says_so_and_catches_up(site, proxy):
    site.expect_errors()
    table = dealt(f"{HOKM}, 0 AS")
    page, others = site.seated(table, through=proxy), site.others(table)
    page.evaluate("window.neverReloaded = true")
    set_hidden(page, True)
    proxy.drop()
    others("1 8S, 2 JS")
    assert cards_in(page, "#centre") == ["AS"]

    set_hidden(page, False)
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    proxy.restore()
    wait_until_live(page)
    assert cards_in(page, "#centre") == ["AS", "8S", "JS"]
    assert page.evaluate("window.neverReloaded")


def test_the_heartbeat_finds_a_dead_socket_and_the_others_see_who_is_away(site, proxy):
    site.expect_errors()
    table = dealt(HOKM)
    page, friend = site.seated(table, 0, through=proxy), site.seated(table, 1)
    host = friend.locator("#seat_left")
    expect(host).not_to_contain_text("Away")
    proxy.drop()
    move(page, "AS").tap()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    expect(host).to_contain_text("Away")

    proxy.restore()
    expect(host).not_to_contain_text("Away")
    expect(page.locator(".flying")).to_have_count(0)
    move(page, "TS").tap()
    until(lambda: len(log_of(table)) > 4)
    assert log_of(table)[4:] == ["0 TS"], "a lost move is never sent later"


def test_a_move_after_many_cuts_is_sent_once(site, proxy):
    site.expect_errors()
    page = site.seated(dealt(HOKM), through=proxy)
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    for _ in range(3):
        with page.expect_websocket():
            proxy.cut()
        wait_until_live(page)
    move(page, "AS").tap()
    expect(on_table(page, "AS")).to_be_visible()
    assert sum("AS" in frame for frame in sent) == 1


def tap_twice(page, control, proxy):
    control.hover()  # waits until it is at rest
    box = control.bounding_box()
    with proxy.stalled():
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_with_lag_a_winning_card_tapped_twice_goes_once(site, proxy):
    table = dealt(f"{HOKM}, 0 KC, 1 TC, 2 9C, 3 7C, 1 8S, 2 JS, 3 7S")
    page = site.seated(table, through=proxy)
    tap_twice(page, move(page, "AS"), proxy)
    expect(on_table(page, "AS")).to_be_attached()
    expect(move(page, "TS")).to_be_enabled()
    assert log_of(table)[11:] == ["0 AS"]
    expect(page.locator("#hand [data-my-choice], #notice p")).to_have_count(0)


def test_with_lag_a_second_pass_does_not_become_the_next_rounds(site, proxy):
    table = dealt()
    page, others = site.seated(table, through=proxy, locale="ar"), site.others(table)
    expect(move(page, "pass")).to_have_text("بس")
    tap_twice(page, move(page, "pass"), proxy)
    until(lambda: log_of(table))
    others("1 pass, 2 pass, 3 pass")
    expect(move(page, "pass")).to_have_text("ولا")
    expect(move(page, "pass")).to_be_enabled()
    assert len(log_of(table)) == 4
    expect(page.locator("#notice p")).to_have_count(0)


def test_a_card_moves_at_once_and_returns_if_it_is_refused(site, proxy):
    table = dealt(HOKM, people=(0, 1))
    page, second_tab = site.seated(table, through=proxy), site.others(table, [0])
    with proxy.stalled():
        move(page, "AS").tap()
        expect(page.locator(".flying[data-card=AS]")).to_be_visible()
        expect(move(page, "AS").locator(".card")).to_have_css("opacity", "0")
        second_tab("0 TS")
    expect(page.locator("#notice")).to_contain_text("had already moved on")
    expect(page.locator(".flying")).to_have_count(0)
    expect(move(page, "AS").locator(".card")).to_have_css("opacity", "1")
    assert cards_in(page, "#centre") == ["TS"]


def test_a_host_who_leaves_on_their_turn_is_covered_and_gets_the_seat_back(site):
    table = dealt(HOKM, people=(0, 1), clock=60)
    host, friend = site.seated(table, 0), site.seated(table, 1)
    seat = friend.locator("#seat_left")
    host.goto("about:blank")
    expect(seat).to_contain_text("Away")
    expect(seat.get_by_role("timer")).to_have_text(re.compile(r"\d"))
    expect(seat).to_contain_text("Computer playing")
    play_on([friend], lambda: len(hand_of(table).tricks) >= 2)

    host.go_back()
    wait_until_live(host)
    expect(seat).not_to_contain_text("Computer playing")
    assert play_on([host, friend], lambda: table.match.moves.filter(seq__gt=8, seat=0, made_by="person"))


def test_an_idle_player_takes_their_seat_back_with_one_tap(site):
    table = dealt(HOKM, people=(0, 1), clock=1)
    page = site.seated(table, 0)
    site.others(table, [1])
    expect(page.get_by_text("The computer is playing for you.")).to_be_visible()
    Table.objects.filter(pk=table.pk).update(clock=0)
    action(page, "take-back").tap()
    expect(action(page, "take-back")).to_have_count(0)
    assert not table.seats.get(number=0).covered
