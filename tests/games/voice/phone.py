"""A page's side of the voice topic, with no sound."""

import json

OFFER = "v=0\r\no=- 1 2 IN IP4 127.0.0.1\r\ns=-\r\nm=audio 9 UDP/TLS/RTP/SAVPF 111\r\nc=IN IP4 0.0.0.0\r\n"


class Phone:
    def __init__(self, tab):
        self.tab = tab
        self.tell(do="watch")

    def tell(self, **message):
        self.tab.socket.send(f"@voice {json.dumps(message)}")
        self.tab.catch_up()
        return self

    def join(self, mic=True, ready=False):
        return self.tell(do="join").tell(do="report", mic=mic, ready=ready)

    def offer(self, to, text=OFFER):
        return self.tell(do="signal", to=to, attempt=1, kind="offer", text=text)

    def all(self, key):
        """What has come under `key`, in order."""
        return [message[key] for message in self.tab.catch_up().topics["voice"] if key in message]

    def until(self, reached):
        self.tab.until(lambda: reached(self._latest()))

    @property
    def orders(self):
        self.tab.catch_up()
        return self._latest()

    @property
    def id(self):
        return self.orders["me"]

    def seats(self, fact):
        return seats(self.orders, fact)

    def _latest(self):
        return next(
            message["orders"] for message in reversed(self.tab.topics["voice"]) if "orders" in message
        )


def seats(orders, fact):
    return [person["seat"] for person in orders["people"] if person.get(fact)]
