"""Voice between real browsers, with no STUN server and no relay."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Ignore, Player
from games.models import Table
from games.tables import matches
from games.tables.locking import touch
from tests.support.tables import player_at, waiting_table

from . import voice
from .axe import serious_faults
from .pages import action, move, on_table, open_dialog, until, wait_until_live
from .positions import EVERYONE, HOKM, dealt
from .voice import all_ways, expect_sound

FLAGS = voice.FLAGS

# Imitated, since the browser's own policy counts Playwright's calls as taps and so would be a race.
SOUND_WAITS_FOR_A_TAP = """
const play = HTMLMediaElement.prototype.play;
let tapped = false;
addEventListener("click", () => (tapped = true), true);
HTMLMediaElement.prototype.play = function () {
  return tapped ? play.call(this) : Promise.reject(new DOMException("", "NotAllowedError"));
};
"""
VOLUME_AS_ON_IOS = """
Object.defineProperty(HTMLMediaElement.prototype, "volume", { get: () => 1, set() {} });
window.GainNode = class extends GainNode {
  connect(to) {
    window.gain = this.gain;
    return super.connect(to);
  }
};
"""
DEAF_TO_A_MUTE = """
const parse = JSON.parse;
JSON.parse = (text) => parse(text, (key, value) => (key === "silenced" ? false : value));
"""
# `hurry()` ends the long waits between attempts at a link.
IMPATIENT = """
const [set, clear, waits] = [setTimeout, clearTimeout, new Map()];
window.setTimeout = (action, delay) => {
  const id = set(() => (waits.delete(id), action()), delay);
  if (delay >= 10000) waits.set(id, action);
  return id;
};
window.clearTimeout = (id) => (waits.delete(id), clear(id));
window.hurry = () => [...waits].forEach(([id, action]) => (clearTimeout(id), action()));
"""


def have_the_server_read(site, table):
    """It hears nothing of what a test stores, but a new socket makes it look for a newer version."""
    touch(table.pk)
    site.others(table, seats=[0])


def test_four_friends_talk_from_the_waiting_room_through_reloads_a_restart_and_a_rematch(site):
    table = waiting_table(EVERYONE)
    pages = voice.callers(site, table, EVERYONE)
    for place in ("bottom", "top"):  # a friend, and the viewer
        expect(pages[2].locator(f".chair[data-place={place}]")).to_have_attribute("data-my-speaking", "")
    action(pages[0], "start").tap()
    voice.talk_mute_and_reload(pages, [[0], [1], [2], [3], [1, 2]])

    site.kill_server()
    matches.concede(Table.objects.get(pk=table.pk).match, team=1)
    site.server.start()
    for page in pages.values():
        action(page, "rematch").tap()
    for page in pages.values():
        expect(page.locator("[data-winner]")).to_have_count(0)
    expect_sound(pages, all_ways(pages))

    matches.concede(Table.objects.get(pk=table.pk).match, team=1)
    have_the_server_read(site, table)
    action(pages.pop(3), "decline").tap()
    for page in pages.values():
        action(page, "rematch").tap()
    expect(pages[0].locator(".chair[data-my-voice=talking]")).to_have_count(3)
    expect_sound(pages, all_ways(pages))


def test_a_player_who_refuses_the_microphone_listens_plays_and_sets_the_volume(site):
    table = dealt(HOKM, people=(0, 1))
    listener = voice.player(site, table, 0, SOUND_WAITS_FOR_A_TAP + VOLUME_AS_ON_IOS, permissions=())
    pages = {0: listener, **voice.callers(site, table, [1])}
    seat, sound = listener.locator("#seat_right"), listener.locator("audio")
    expect(seat).to_have_attribute("data-my-voice", "talking")  # seen before joining
    action(listener, "voice").tap()
    expect(listener.locator("#notice")).to_contain_text("allow it in the browser's settings")
    expect_sound(pages, {(1, 0)})
    expect(pages[1].locator("#seat_left")).to_have_attribute("data-my-voice", "listening")

    voice.reload(listener)
    action(listener, "voice-unblock").tap()
    expect(sound).to_have_js_property("paused", False)
    expect(seat).to_have_attribute("data-my-speaking", "")
    move(listener, "AS").tap()
    expect(on_table(pages[1], "AS")).to_be_visible()

    dialog = open_dialog(listener, "voice-dialog")
    assert serious_faults(listener) == []
    dialog.get_by_label("Volume").fill("25")
    expect(sound).to_have_js_property("muted", True)  # Web Audio plays it in the element's place
    until(lambda: listener.evaluate("gain.value") == 0.25)
    dialog.get_by_label("Mute this player").tap()
    expect(dialog.get_by_text("Muted by you", exact=True)).to_be_visible()
    expect_sound(pages, set())
    dialog.get_by_label("Volume").fill("100")
    expect_sound(pages, {(1, 0)})

    open_dialog(pages[1], "voice-dialog").get_by_label("Push to talk").check()
    pages[1].keyboard.press("Escape")
    expect_sound(pages, set())
    action(pages[1], "voice-hold").hover()
    pages[1].mouse.down()
    expect_sound(pages, {(1, 0)})
    pages[1].mouse.up()
    expect(seat).not_to_have_attribute("data-my-speaking", "")


def test_a_block_and_a_moderators_mute_silence_a_page_that_keeps_sending(site):
    table = dealt(HOKM, people=(0, 1, 2))
    pages = {**voice.callers(site, table, (0, 2)), 1: voice.player(site, table, 1, DEAF_TO_A_MUTE)}
    action(pages[1], "voice").tap()
    loud = player_at(table, 1)
    Ignore.objects.create(player=player_at(table, 0), other=loud, blocks=True)
    touch(table.pk)
    voice.reload(pages[0])
    expect_sound(pages, all_ways(pages) - {(1, 0)})
    expect(pages[0].locator("#seat_right")).to_have_attribute("data-my-voice", "ignored")
    expect(pages[1].locator("#seat_left")).to_have_attribute("data-my-voice", "talking")  # not told

    tomorrow = timezone.now() + timedelta(days=1)
    Player.objects.filter(pk=loud.pk).update(muted_until=tomorrow)
    have_the_server_read(site, table)
    expect(pages[2].locator("#seat_left")).to_have_attribute("data-my-voice", "listening")
    expect_sound(pages, all_ways(pages, silent=[1]))
    spoken = voice.links_of(pages[1])[0]["spoken"]
    until(lambda: voice.links_of(pages[1])[0]["spoken"] > spoken + voice.AUDIBLE)

    Player.objects.filter(pk=player_at(table, 2).pk).update(muted_until=tomorrow)
    have_the_server_read(site, table)
    expect(action(pages[2], "voice-unmute")).to_be_visible()
    expect(open_dialog(pages[2], "voice-dialog").get_by_text("A moderator has muted you")).to_be_visible()


def test_a_table_that_turns_public_ends_direct_voice(site):
    host = voice.player(site, waiting_table((0, 1)), 0)
    action(host, "voice").tap()
    expect(action(host, "voice-mute")).to_be_visible()
    host.get_by_label("Everyone", exact=True).check()
    expect(host.locator("#notice")).to_contain_text("voice is for private tables")
    host.get_by_label("With the link", exact=True).check()
    expect(action(host, "voice")).to_be_hidden()


def test_plain_http_and_no_route_say_what_to_do(site):
    site.expect_errors("Cross-Origin-Opener-Policy header has been ignored")  # on plain HTTP
    table = waiting_table((0, 1))
    host = voice.player(site, table, 0, IMPATIENT + "routes = false;")
    action(host, "voice").tap()

    guest = voice.player(site, table, 1, IMPATIENT + "routes = false;")
    plain = guest.url.replace("127.0.0.1", "plain.test")
    (session,) = (cookie for cookie in guest.context.cookies() if cookie["name"] == "sessionid")
    guest.context.add_cookies([{**session, "domain": "plain.test"}])
    guest.goto(plain)
    wait_until_live(guest)
    action(guest, "voice").tap()
    expect(voice.troubles(guest)).to_contain_text(["only to https:// addresses"])

    pages = {0: host, 1: guest}
    dialog = open_dialog(host, "voice-dialog")
    until(lambda: host.evaluate("connections.length"))
    host.evaluate("hurry()")
    expect(dialog.get_by_text("Cannot connect")).to_be_visible()
    expect(dialog.get_by_text("Switch between Wi-Fi and mobile data")).to_be_visible()
    for step in ("routes = true", "hurry()"):
        for page in pages.values():
            page.evaluate(step)
    expect_sound(pages, {(0, 1)})
    expect(dialog.get_by_text("Switch between Wi-Fi and mobile data")).to_be_hidden()

    action(host, "voice-leave").tap()
    expect(guest.locator("audio")).to_have_count(0)
