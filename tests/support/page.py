"""What a browser would show of a table, kept up from the messages of its socket."""

import json
import re
from collections import defaultdict
from html import unescape

_PANEL = re.compile(r'<div id="(\w+)" hx-swap-oob="\w+">(.*?)</div>(?=<div id="\w+" hx-swap-oob|$)', re.S)


def cards_in(html):
    """Every card that the markup names."""
    return set(re.findall(r'data-(?:card|move)="([789TJQKA][SHDC])"', html))


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Page:
    def __init__(self):
        self.messages = []
        self.panels = {}
        self.topics = defaultdict(list)  # by topic

    def take(self, message):
        self.messages.append(message)
        if message.startswith("@"):
            topic, _, text = message[1:].partition(" ")
            self.topics[topic].append(json.loads(text))
        else:
            self.panels |= _PANEL.findall(message)

    @property
    def seen(self):
        return re.search(r'name="seen" value="(.*?)"', self.panels["status"])[1]

    @property
    def position(self):
        """The match, the hand and the moves so far. It only ever rises."""
        hand = re.search(r'data-hand="\d+-(\d+)"', self.panels["status"])
        match, moves = map(int, self.seen.split("-")) if hand else (0, 0)
        return match, int(hand[1]) if hand else 0, moves

    @property
    def phase(self):
        """waiting or closed; for a player in a match, calls, play, sheet or over."""
        return re.findall(r'data-(?:stage|phase)="(\w+)"', self.panels["status"])[-1]

    @property
    def moves(self):
        """The moves whose controls can be tapped."""
        controls = re.findall(r'data-move="(.*?)"([^>]*)>', self.panels["calls"] + self.panels["hand"])
        return [move for move, attributes in controls if "disabled" not in attributes]

    def tap(self, move):
        """The message that a tap on `move` sends."""
        return json.dumps({"move": move, "seen": self.seen})
