"""Players with Chromium's fake microphone, which beeps twice a second, and a way to tell who hears whom."""

import time
from itertools import permutations

from playwright.sync_api import expect

from .pages import LEAN, PATIENCE, action, wait_until_live

FLAGS = [
    f"{LEAN[0]},WebRtcHideLocalIpsWithMdns",
    "--use-fake-device-for-media-stream",
    "--allow-loopback-in-peer-connection",
    "--deny-permission-prompts",
    "--autoplay-policy=no-user-gesture-required",  # or a muted page that reloads may wait for a tap
    "--host-resolver-rules=MAP plain.test 127.0.0.1",
    "--no-proxy-server",
]

QUIET = 0.7  # seconds without a sound that count as silence: longer than from one beep to the next
AUDIBLE = 1e-4  # of totalAudioEnergy; a beep brings about 0.1

# Keeps every connection for measuring, and its traffic on loopback.
# `routes = false` stands for a network that lets nothing through.
_WATCH = """
window.connections = [];
window.offered = [];
window.routes = true;
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(configuration) {
    super(configuration);
    connections.push(this);
  }
  async addIceCandidate(route) {
    offered.push(route.candidate);
    if (routes && route.candidate.split(" ")[4] === "127.0.0.1") await super.addIceCandidate(route);
  }
};
"""

_LINKS = """() => Promise.all(
  connections.filter((link) => link.connectionState === "connected").map(async (link) => {
    const [near, far] = [link.localDescription, link.remoteDescription].map((d) => /ufrag:.*/.exec(d.sdp)[0]);
    const stats = await link.getStats().catch(() => new Map());
    const first = (type) => [...stats.values()].find((entry) => entry.type === type);
    const pair = stats.get(first("transport")?.selectedCandidatePairId) ?? {};
    const ends = [pair.localCandidateId, pair.remoteCandidateId].map((id) => stats.get(id)?.candidateType);
    const energyOf = (type) => first(type)?.totalAudioEnergy ?? 0;
    return { near, far, ends, energy: energyOf("inbound-rtp"), spoken: energyOf("media-source") };
  }),
)"""


def player(site, table, seat, script="", permissions=("microphone",), **options):
    return site.seated(
        table, seat, script=_WATCH + script, permissions=permissions, reduced_motion="reduce", **options
    )


def callers(site, table, seats):
    pages = {seat: player(site, table, seat) for seat in seats}
    for page in pages.values():
        action(page, "voice").tap()
    return pages


def reload(*pages):
    for page in pages:
        page.reload(wait_until="commit")
    for page in pages:
        wait_until_live(page)


def troubles(page):
    return page.locator("#voice-troubles p:not([hidden])")


def links_of(page):
    return page.evaluate(_LINKS)


def all_ways(seats, silent=()):
    """Every (speaker, listener)."""
    return {(speaker, listener) for speaker, listener in permutations(seats, 2) if speaker not in silent}


def expect_sound(pages, ways):
    """Waits until every pair has one link, and for a stretch sound travels `ways` and no other way."""
    deadline, began, start, heard = time.monotonic() + 5 * PATIENCE, 0, {}, set()
    while True:
        now = _energies(pages)
        heard = {way for way in now if way in start and now[way][1] - start[way][1] > AUDIBLE}
        same_links = len(now) == len(all_ways(pages)) and _names(now) == _names(start)
        if not same_links or heard - ways:
            began, start = time.monotonic(), now
        elif heard == ways and (ways == all_ways(pages) or time.monotonic() - began > QUIET):
            break
        assert time.monotonic() < deadline, f"linked: {sorted(now)}; heard: {sorted(heard)}"
        time.sleep(0.18)
    for page in pages.values():  # nobody is doubled
        expect(page.locator("audio")).to_have_count(len(pages) - 1)
        assert page.evaluate("connections.filter((c) => c.signalingState !== 'closed').length") < len(pages)


def _energies(pages):
    """(speaker, listener): (the link's name, the energy played from it so far)."""
    links = [(seat, link) for seat, page in pages.items() for link in links_of(page)]
    owners = {link["near"]: seat for seat, link in links}
    return {
        (owners[link["far"]], seat): (link["near"], link["energy"])
        for seat, link in links
        if link["far"] in owners
    }


def _names(energies):
    return {name for name, _energy in energies.values()}


def talk_mute_and_reload(pages, turns):
    """Sound goes all twelve ways, seat 1 mutes, and each of `turns` is some seats that reload together."""
    expect_sound(pages, all_ways(pages))
    action(pages[1], "voice-mute").tap()
    without_one = all_ways(pages, silent=[1])
    expect_sound(pages, without_one)
    for seats in turns:
        reload(*(pages[seat] for seat in seats))
        expect_sound(pages, without_one)
    action(pages[1], "voice-unmute").tap()
    expect_sound(pages, all_ways(pages))
