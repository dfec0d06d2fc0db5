"""The people at one table: what their pages show, what they tap, and how long each tap takes."""

import asyncio
import json
import re
from random import Random
from time import monotonic

from engine.fair.scheme import commit_to

from .phone import HERE, Phone

EVERY = 2.0  # seconds between a table's moves
CHATS = 60  # seconds between the lines said at a table of people
LOST_AFTER = 10
HAND_ENDS_IN = 5.5  # seconds from a hand's last tap to the next deal

GREETINGS = ('@fair {"next":true}', "@chat {}", "@hint {}")
VOICE = '@voice {"do":"watch"}'
LINES = ('@chat {"phrase":"bravo"}', '@chat {"phrase":"laugh"}', '@chat {"text":"يا سلام على اللعب"}')

_STATUS = re.compile(rb'name="seen" value="(\d+)-(\d+)"[^>]*?data-phase="(\w+)"([^>]*)')
_MOVES = re.compile(rb'data-move="(.*?)"([^>]*)>')


class TablePage(Phone):
    def __init__(self, party: "Party", cookie: str) -> None:
        crowd, alone = party.crowd, party.is_alone
        greetings = GREETINGS + (HERE,) * crowd.says_here + (VOICE,) * (not alone)
        super().__init__(crowd, f"{party.path}socket/?language=ar{'&alone=1' * alone}", cookie, greetings)
        self.party, self.is_live = party, False
        self.position, self.phase, self.is_my_turn = (0, 0), b"", False
        self._holding = {b'<div id="hand" ': b"", b'<div id="calls" ': b""}  # the last message with each
        self._secret = self._said = self._asked = self._voted_at = None

    def controls(self) -> list[tuple[bytes, bytes]]:
        """Each move that has a button, and its attributes. Panels are read only when they are needed."""
        panels = (
            message.partition(panel)[2].partition(b">")[2].partition(b"hx-swap-oob")[0]
            for panel, message in self._holding.items()
        )
        return _MOVES.findall(b"".join(panels))

    def cards(self) -> int:
        return sum(len(move) == 2 and move.isupper() for move, _ in self.controls())

    def vote(self, wish: str) -> None:
        if self._voted_at != self.position:
            self._voted_at = self.position
            self.send(f'{{"do":"{wish}"}}')

    def take(self, message: bytes) -> None:
        if message.startswith(b"@"):
            if message.startswith(b"@fair "):
                self._shuffle(json.loads(message[6:]))
            elif b'"declined"' in message[:20]:
                self.crowd.tally.troubles["messages declined"] += 1
            return
        for panel in self._holding:
            if panel in message:
                self._holding[panel] = message
        if status := _STATUS.search(message):
            self.position = int(status[1]), int(status[2])
            self.phase, self.is_my_turn = status[3], b"data-mine" in status[4]
            is_back, self.is_live = not self.is_live, True
            self.party.shown(self, is_back, is_refusal=b'<div id="notice"' in message)

    def lose_socket(self) -> None:
        super().lose_socket()
        self.is_live, self._said, self._voted_at = False, None, None
        self.party.note_hold()

    def go_away(self, silently: bool = False) -> None:
        super().go_away(silently)
        self.party.excuse(self)

    def is_busy(self) -> bool:
        return self.party.tapper is self

    def _shuffle(self, frame: dict) -> None:
        """As games/fair/static/fair/contribute.js."""
        if frame.get("seat") is None:
            return
        if frame["between"]:
            if self._asked != frame["match"]:
                self._asked = frame["match"]
                self.send(GREETINGS[0])
            return
        for shuffle in frame.get("shuffles", ()):
            mine = [one for one in shuffle["contributions"] if one["seat"] == frame["seat"]]
            if mine and shuffle["stage"] != "dealt":
                self._take_part(shuffle, mine[0].get("commitment"))

    def _take_part(self, shuffle: dict, stored: str | None) -> None:
        if not self._secret or self._secret[0] != shuffle["commitment"]:
            self._secret = shuffle["commitment"], self.rng.randbytes(32).hex()
        randomness, is_open = self._secret[1], shuffle["stage"] == "committing"
        message = {"commitment": commit_to(randomness)}
        if len(shuffle["contributions"]) == 1 if is_open else stored == message["commitment"]:
            message["randomness"] = randomness
        if (is_open or "randomness" in message) and message != self._said:
            self._said = message
            self.send(f"@fair {json.dumps(message)}")


class Party:
    rematch = "vote:rematch"

    def __init__(self, crowd, path: str, cookies: list[str], onlookers: tuple[str, ...] = ()) -> None:
        self.crowd, self.path, self.rng = crowd, path, Random(crowd.rng.random())
        self.is_alone, self.tally = len(cookies) == 1, crowd.tally
        self.phones = [self.phone_for(cookie) for cookie in (*cookies, *onlookers)]
        self.players = self.phones[: len(cookies)]
        self.position = 0, 0  # the furthest that anyone here has seen
        self.tapper: Phone | None = None
        self.tapped_at = self.moved_at = 0.0
        self.behind: set[Phone] = set()  # who has yet to see the last tap
        self.held_since = 0.0  # while a player whom the server has lost is not back
        self._seen = self.position

    def phone_for(self, cookie: str) -> Phone:
        return TablePage(self, cookie)

    @property
    def is_seated(self) -> bool:
        """Whether everyone who is trying to be here is."""
        return all(phone.is_live or phone.is_away for phone in self.players)

    def arrive(self) -> asyncio.Task:
        for phone in self.phones:
            phone.arrive()
        return self.crowd.begin(self._play())

    async def _play(self) -> None:
        try:
            await asyncio.sleep(self.rng.uniform(0, EVERY))
            while True:
                if self.tapper and monotonic() - self.tapped_at > LOST_AFTER:
                    self._lose_tap()
                if not self.tapper and monotonic() < self.crowd.plays_until:
                    self.take_turn()
                await asyncio.sleep(self.rng.uniform(0.5, 1.5) * EVERY)
        finally:
            self.tapper = None
            self.behind.clear()
            for phone in self.phones:
                phone.leave()

    def take_turn(self) -> None:
        live = [phone for phone in self.players if phone.is_live and phone.position == self.position]
        if live and self.crowd.chats and not self.is_alone and self.rng.random() < EVERY / CHATS:
            self.rng.choice(live).send(self.rng.choice(LINES))
        for phone in live:
            if wish := {b"sheet": "vote:next", b"over": self.rematch}.get(phone.phase):
                phone.vote(wish)
            elif phone.is_my_turn:
                self._choose(phone)
                break

    def _choose(self, phone: TablePage) -> None:
        moves = [move.decode() for move, attributes in phone.controls() if b"disabled" not in attributes]
        if not moves or phone.cards() == 1:  # the table plays a last card itself
            return
        is_late = self.crowd.plays_until - monotonic() < HAND_ENDS_IN
        if is_late and sum(each.cards() for each in self.players) == 5:
            return  # or the cost of the next deal would fall outside this side's turn
        # People pass more than chance would.
        [move] = self.rng.choices(moves, [8 if move == "pass" else 1 for move in moves])
        self.tap(phone, '{{"move":"{}","seen":"{}-{}"}}'.format(move, *phone.position))

    def tap(self, phone: Phone, message: str) -> None:
        self.behind = {each for each in self.phones if each.is_live}
        self.tapper, self._seen, self.tapped_at = phone, self.position, monotonic()
        phone.send(message)

    def shown(self, phone: TablePage, is_back: bool, is_refusal: bool) -> None:
        if phone.position > self.position:
            if phone.position[0] == self.position[0]:
                self.tally.moves += phone.position[1] - self.position[1]
            elif self.position[0]:
                self.tally.matches += 1
            self.position = phone.position
        if is_back:
            self.tally.sockets += 1
            self.note_hold()
        if not self.tapper:
            return
        if phone.position > self._seen:
            self.excuse(phone)
        elif phone is self.tapper and is_refusal:
            self.tally.troubles["taps refused"] += 1
            self._end_tap()
        elif phone is self.tapper and is_back:
            self._lose_tap()

    def note_hold(self) -> None:
        if not self.is_seated:
            self.held_since = self.held_since or monotonic()
        elif self.held_since:
            self.tally.holds.append(monotonic() - self.held_since)
            self.held_since = 0.0

    def excuse(self, phone: Phone) -> None:
        """It has the tap, or has gone away. One that the server has lost is still waited for."""
        self.behind.discard(phone)
        if self.tapper and not self.behind:
            self.moved_at = monotonic()
            self._end_tap()

    def _lose_tap(self) -> None:
        self.tally.lost += self.position == self._seen
        self._end_tap()

    def _end_tap(self) -> None:
        self.tally.delays.append(monotonic() - self.tapped_at)
        self.tapper = None
