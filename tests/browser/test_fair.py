"""Real pages give their randomness, check their hands, and warn."""

import re
from pathlib import Path

from playwright.sync_api import expect

from engine.fair import verify
from games.core.loading import load_table
from games.models import Table
from games.tables import matches
from games.tables.shuffling import discard_secrets
from tests.engine.fair.samples import VECTORS
from tests.games.fair.support import chain_at
from tests.support.tables import new_player, waiting_table

from .axe import serious_faults
from .pages import ENABLED, action, open_dialog, play_on, until, wait_until_live
from .positions import dealt

CHECKS = Path(__file__).with_name("fair_checks.js").read_text(encoding="utf-8")
PLAIN_HTTP = "Object.defineProperty(Crypto.prototype, 'subtle', { value: undefined })"

# The page hears of no hand's end from the proof, and its patience is cut short.
NO_KEYS = """
WebSocket = class extends WebSocket {
  constructor(...to) {
    super(...to);
    const drop = (event) => /^@fair .*"ended": [1-9]/.test(event.data) && event.stopImmediatePropagation();
    this.addEventListener("message", drop);
  }
};
const later = setTimeout;
setTimeout = (then, wait) => later(then, wait === 15000 ? 100 : wait);
"""


def seal(page):
    return page.locator("#fair-seal")


def with_everyones_randomness(begin):
    """A shuffle waits only a moment, which a busy machine may miss. Then the test begins again."""
    for _ in range(8):
        table, pages = begin()
        until(lambda table=table: (progress := load_table(table.pk).progress) and progress.hand_number)
        if all(given.randomness for given in chain_at(table).contributions):
            for page in pages:
                expect(seal(page)).to_have_attribute("data-fair", "sealed")
            return Table.objects.get(pk=table.pk), pages
        for page in pages:
            page.goto("about:blank")  # or each try would slow the next
    raise AssertionError("the pages' randomness never reached a shuffle")


def play_now(page):
    page.goto("/")
    action(page, "play-bots").click()
    page.wait_for_url("**/t/*/")
    return Table.objects.get(slug=page.url.split("/")[-2]), [page]


def concede(page):
    open_dialog(page, "concede-dialog")
    action(page, "concede").click()
    expect(page.locator("[data-winner]")).to_be_visible()


def test_play_now_is_verified_across_a_reload_and_a_swapped_card_is_caught(site):
    page = site.visitor()
    table, _ = with_everyones_randomness(lambda: play_now(page))
    page.reload()
    wait_until_live(page)
    expect(seal(page)).to_have_attribute("data-fair", "sealed")
    play_on([page], lambda: load_table(table.pk).progress.results)
    expect(seal(page)).to_have_attribute("data-fair", "verified")
    if load_table(table.pk).progress.winner is None:
        concede(page)
    action(page, "fair").get_by_text("Deal verified").click()
    (shuffle,) = verify(page.request.get(action(page, "record").get_attribute("href")).json()).shuffles
    page.get_by_text("Technical details").click()
    shown = page.locator("#fair-dialog").inner_text().replace(" ", "")
    assert (shuffle.commitment in shown, shuffle.mix[:16] in shown) == (True, True)
    assert serious_faults(page) == []
    page.goto("/fair/")
    assert serious_faults(page) == []

    table, _ = with_everyones_randomness(lambda: play_now(page))
    deck = table.match.hands.get().deck.split()
    deck[0], deck[31] = deck[31], deck[0]  # the player's first card
    table.match.hands.update(deck=" ".join(deck))
    page.reload()
    expect(seal(page)).to_have_attribute("data-fair", "sealed")
    concede(page)
    warning = page.locator("#fair-warning")
    expect(warning).to_contain_text("Hand 1 failed the fair-deal check.")
    assert serious_faults(page) == []
    page.reload()
    warning.get_by_label("Close").click()
    expect(warning).to_be_hidden()
    action(page, "fair").get_by_text("Check failed").click()
    expect(page.get_by_text("are not what the shuffle gives")).to_be_visible()


def test_a_key_that_never_comes_fails_the_check(site):
    page = site.visitor(script=NO_KEYS)
    with_everyones_randomness(lambda: play_now(page))
    concede(page)
    expect(page.locator("#fair-warning")).to_contain_text("Hand 1 failed the fair-deal check.")


def test_friends_see_the_seal_before_the_match_and_a_spectator_is_told_less(site):
    def begin():
        table = waiting_table(people=(0, 1))
        pages = site.seated(table, 0), site.seated(table, 1, script=PLAIN_HTTP)
        pages[0].context.new_page().goto(pages[0].url)  # a second tab
        for page in pages:
            expect(action(page, "fair")).to_contain_text("Deal sealed")
        promised.append(action(pages[1], "fair").locator("code").inner_text())
        action(pages[0], "start").click()
        return table, pages

    promised = []
    table, pages = with_everyones_randomness(begin)
    assert chain_at(table).shuffle.commitment[:4] + "…" == promised[-1]
    spectator = site.visitor(new_player())
    spectator.goto(table.get_absolute_url())
    expect(seal(spectator)).to_have_attribute("data-fair", "sealed")

    matches.concede(table.match, 1)  # from this process, so the room hears of it only from the reload
    pages[0].context.pages[1].reload()
    for page in (*pages, pages[0].context.pages[1]):
        expect(action(page, "fair")).to_have_attribute("data-fair", "verified")
    action(spectator, "fair").get_by_text("Partly verified").click()
    expect(spectator.locator(".fair-people [data-for=in]:visible")).to_have_count(2)


def test_the_browser_agrees_with_the_vectors_and_names_the_hand_of_any_change(site):
    page = site.seated(dealt())
    expect(seal(page)).to_have_attribute("data-fair", "none")
    expect(page.locator(ENABLED).first).to_be_visible()
    computed, found, remembered = page.evaluate(CHECKS, VECTORS)
    assert computed == [[v["mix"], v["first_dealer"], [hand["deck"] for hand in v["hands"]]] for v in VECTORS]
    assert remembered == 20
    assert found == {
        "nothing": "verified,verified",
        "a card": "cards in hand 2",
        "another seat's card": "cards in hand 2",
        "the dealer": "cards in hand 1",
        "a false Kawesh": "cards in hand 1",
        "the key": "key in hand 2",
        "an old key": "key in hand 2",
        "no key": "key in hand 2",
        "the commitment": "commitment in hand 1",
        "randomness": "randomness in hand 1",
        "the list": "commitment in hand 1",
        "the list's order": "commitment in hand 1",
        "no proof": "commitment in hand 1",
        "a later drop": "randomness in hand 1",
        "not my randomness": "left-out,left-out",
        "not my seat": "late,late",
        "a shuffle thrown away": "again,again",
        "a hand missed": "unseen,verified",
    }


def test_after_a_restore_the_page_joins_the_new_shuffle_and_raises_no_alarm(site):
    page = site.visitor()
    table, _ = with_everyones_randomness(lambda: play_now(page))
    discard_secrets()
    page.reload()
    wait_until_live(page)
    play_on([page], lambda: len(load_table(table.pk).progress.results) > 1)
    expect(seal(page)).to_have_attribute("data-fair", re.compile("restored|left-out"))  # a busy machine's
    assert [chain.first_hand for chain in load_table(table.pk).chains] == [1, 2]
