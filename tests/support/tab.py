"""A browser tab at a table: a page, and the socket that keeps it up."""

import json

from .page import Page, text_of

PATIENCE = 30  # seconds; only a failing test waits this long


class Tab(Page):
    """`socket` is a `websockets.sync` connection, or anything with its send, recv and close."""

    def __init__(self, socket):
        super().__init__()
        self.socket = socket
        self.until(lambda: self.panels)

    def until(self, shown):
        while not shown():
            self.take(self.socket.recv(PATIENCE))

    def reach(self, position):
        self.until(lambda: self.position >= position)

    def catch_up(self):
        """Takes in all that the table has sent so far."""
        self.socket.send("ping")
        while (message := self.socket.recv(PATIENCE)) != "pong":
            self.take(message)
        return self

    def send(self, message):
        """Returns the table's complaint, or "" if it made none."""
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
        return text_of(self.catch_up().panels.pop("notice", ""))

    def play(self, move):
        return self.send(self.catch_up().tap(move))

    def do(self, action, **choices):
        return self.send({"do": action, **choices})

    def tell(self, topic, **message):
        """Sends an aside, and returns all that has come on its topic since it was last asked."""
        self.socket.send(f"@{topic} {json.dumps(message)}")
        return self.heard(topic)

    def heard(self, topic):
        return self.catch_up().topics.pop(topic, [])

    def hear(self, topic):
        """The same, but waits for something: news that goes through Redis may come after the pong."""
        self.until(lambda: self.topics.get(topic))
        return self.heard(topic)

    def close(self):
        self.socket.close()


def play_a_hand(tabs):
    """Everyone takes their last choice, so that the hand is soon bought. Bots and last cards are awaited."""
    first = tabs[0]
    hand = first.position[1] or 1  # a page that reloads from the log may never be shown the sheet
    while first.position[1] <= hand and first.phase not in ("sheet", "over"):
        position = first.position
        for tab in tabs:
            tab.reach(position)
            if tab.position == position and tab.moves:
                tab.socket.send(tab.tap(tab.moves[-1]))
        first.until(lambda position=position: first.position > position)
    for tab in tabs:
        tab.reach(first.position)
