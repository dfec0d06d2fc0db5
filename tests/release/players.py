"""What people do and see, through pages and sockets alone. It drives the release and today's code alike."""

import json
import re
import secrets
from hashlib import sha256
from html import unescape

from websockets.sync.client import connect

from tests.support.page import cards_in, text_of
from tests.support.tab import Tab, play_a_hand

PASSWORD = "four aces in sun"


def export(visitor):
    return json.loads(visitor.get("/me/data.json").body)


def open_tabs(visitors, table, closing):
    tabs = [
        Tab(closing.enter_context(connect(**visitor.socket_options(table), max_queue=None)))
        for visitor in visitors
    ]
    for tab in tabs:
        tab.tell("fair", next=True)
    return tabs


def shuffle(tabs):
    """Each adds randomness, as their page would."""
    tabs[0].until(lambda: tabs[0].phase)
    hand = tabs[0].position[1]
    numbers = [secrets.token_hex(32) for _ in tabs]
    seals = [sha256(f"baloot-fair/1 randomness {number}".encode()).hexdigest() for number in numbers]
    for tab, seal in zip(tabs, seals, strict=True):
        tab.tell("fair", commitment=seal)
    for tab, seal, number in zip(tabs, seals, numbers, strict=True):
        tab.tell("fair", commitment=seal, randomness=number)
    for tab in tabs:
        tab.until(lambda tab=tab: tab.position[1] > hand)


def next_hand(tabs):
    """Deals at once if the score sheet is showing."""
    first = tabs[0]
    if first.phase == "sheet":
        hand = first.position[1]
        for tab in tabs:
            tab.socket.send(json.dumps({"do": "vote:next"}))
        first.until(lambda: first.position[1] > hand or is_shuffling(first))
    if is_shuffling(first):
        shuffle(tabs)


def is_shuffling(tab):
    latest = (tab.topics["fair"] or [{}])[-1]
    return tab.phase == "shuffle" or any(each["stage"] != "dealt" for each in latest.get("shuffles", []))


def play_to_the_end(tabs):
    while tabs[0].phase != "over":
        next_hand(tabs)
        play_a_hand(tabs)


def seen_at(tab):
    """What a seated player sees of the hand in play."""
    return {
        "position": list(tab.position[1:]),
        "cards": sorted(cards_in(tab.panels["hand"])),
        "moves": sorted(tab.moves),
    }


def findings(page):
    """Each of a review's findings: the move that it leads to, and the figures in its words."""
    page = re.sub(r'<small class="why">.*?</small>', "", page)  # a reason is worked out afresh, not stored
    review = page[page.index('id="review"') :].partition("</section>")[0]
    links = re.findall(r'<a [^>]*href="[^"]*\?(hand=[^"#]*)[^>]*>(.*?)</a>', review, re.S)
    return [[unescape(place), re.findall(r"\d+", text_of(words))] for place, words in links]


def figures(page):
    return {name: text_of(value) for name, value in re.findall(r'data-figure="([\w-]+)">(.*?)</dd>', page)}


def standings(page):
    rows = re.findall(r"<tr.*?</tr>", page, re.S)
    return [text_of(row) for row in rows if "<td" in row]
