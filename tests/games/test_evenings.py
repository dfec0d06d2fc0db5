"""Random evenings at a table and in a majlis. `EVENINGS=200` lives more of them."""

import os
import random
import re
import time
from collections import Counter, defaultdict

import pytest
import time_machine
from django.core.cache import cache

from games.core import pace
from games.core.places import free_seats
from games.groups.models import Group
from games.groups.standings import group_standings
from games.models import Match, Table
from games.screen.scene import scene_for
from games.stats.counting import count_finished
from games.stats.outcomes import outcomes
from games.stats.recounting import rebuild
from tests.support.accounts import fast_passwords, player_of, register, sign_in, sign_up  # noqa: F401

from .evenings import FastRoom

TAPS = [
    *["start"] * 3,
    *(f"vote:{motion}" for motion in ("rematch", "rematch", "pause", "resume", "concede")),
    *("refuse:pause", "take-back", "change-set-up", "leave-line", "stand-aside"),
    *("swap:1:2", "free:1", "free:3"),
]


class Evening:
    most_people = 9

    def __init__(self, rng, client_for, clock, is_majlis):
        self.rng, self.client_for, self.is_majlis = rng, client_for, is_majlis
        founder = client_for()
        if is_majlis:
            form = {"name": "Thursdays", "preset": "majlis", "winners_stay": rng.choice(["on", ""])}
            founder.post("/majlis/new/", form)
        else:
            founder.post("/play/", {"with": "friends"})
        self.table = Table.objects.get()
        self.link = self.table.get_absolute_url()
        self.browsers, self.open = {founder: player_of(founder).pk}, {founder}
        self.accounts = [register(email="account@example.com").user.email]
        self.seen = defaultdict(set)  # by browser and hand, the seats whose cards it was shown
        self.line = []
        self.room = FastRoom(self.table.pk, clock, self.check)
        self.settle()

    # What people do.

    def arrive(self):
        browser = self.client_for() if len(self.browsers) < self.most_people else self.anyone()
        routes = [self.link, f"/join/?code={self.table.code}"]
        if self.is_majlis:
            routes += [self.table.at_group.group.get_absolute_url()] * 2
        browser.get(self.rng.choice(routes), follow=True)
        self.sit(browser)

    def sit(self, browser=None):
        browser = browser or self.anyone()
        seats = free_seats(self.room.state, self.browsers.get(browser)) or range(4)
        if self.is_majlis and len(seats) == 4 and self.rng.random() < 0.7:
            self.post(browser, f"{self.link}wait/")
        else:
            self.post(browser, f"{self.link}sit/", seat=self.rng.choice(seats))

    def leave(self):
        browser = self.anyone()
        self.post(browser, f"{self.link}leave/")
        self.open.discard(browser)

    def drop(self):
        self.open -= {browser for browser in self.browsers if self.rng.random() < 0.3}

    def come_back(self):
        self.open |= {browser for browser in self.browsers if self.rng.random() < 0.6}

    def change_device(self):
        old, new = self.anyone(), self.client_for()
        if found := re.search(r"/t/\w+/seat/[^/]+/", old.get(f"{self.link}seat-link/").text):
            self.post(new, found[0])
            self.open.discard(old)

    def sign_in(self):
        browser = self.anyone()
        if player_of(browser).user:
            return
        if self.rng.random() < 0.5:
            self.accounts.append(f"{len(self.accounts)}@example.com")
            sign_up(browser, email=self.accounts[-1])
        else:
            sign_in(browser, self.rng.choice(self.accounts))
            self.post(browser, "/me/guest/")

    def tap(self):
        if here := self.here():
            self.room.tap(self.rng.choice(here), self.rng.choice(TAPS))

    def all_tap(self):
        wish = self.rng.choice(["start", "vote:concede", "vote:concede", "vote:rematch", "vote:pause"])
        for player in self.here():
            self.room.tap(player, wish)

    def play(self):
        playing = [player for player in self.here() if self.rng.random() < 0.9]
        self.room.wait(self.rng.choice([2, 20, 20, 70, 200]), playing)

    def anyone(self):
        return self.rng.choice(list(self.browsers))

    def here(self):
        return sorted({self.browsers[browser] for browser in self.open})

    def post(self, browser, path, **form):
        assert browser.post(path, form).status_code in (302, 409)
        if player := player_of(browser):
            self.browsers[browser] = player.pk
            self.open.add(browser)

    def settle(self):
        self.room.refresh()
        self.room.open_for(self.here())
        self.room.wait(0.5)

    # What must hold.

    def check(self, room):
        state, table = room.state, room.state.table
        sitters = [s.player or s.newcomer.player for s in table.seats if s.player or s.newcomer]
        assert len(sitters) == len(set(sitters)), "someone holds two seats"
        assert set(sitters) <= set(self.browsers.values()), "a seat is held by nobody"
        assert table.host or not any(seat.player for seat in table.seats), "nobody is the host"
        for browser, player in self.browsers.items():
            scene = scene_for(state, room.presence, player, time.time())
            if scene.play and scene.play.view.cards and state.has_hand_in_play:
                seen = self.seen[browser, player, state.progress.hand_id]
                seen.add(scene.seat)
                assert len(seen) == 1, "someone saw two hands of one deal"
        self.check_line(room)

    def check_line(self, room):
        table = room.state.table
        before, self.line = self.line, [one for one in table.line if one.player not in table.players]
        stayed = [one for one in before if one in self.line]
        assert stayed == [one for one in self.line if one in before], "the line changed its order"
        for place, one in enumerate(before):
            was_here = any(one.player in seat.past_players for seat in table.seats)
            if one.player in table.players and not was_here:
                passed = [other for other in before[:place] if other in stayed]
                assert not [o for o in passed if self.could_sit(o.player)], "someone jumped the line"

    def could_sit(self, player):
        has_played = any(player in seat.past_players for seat in self.room.state.table.seats)
        return self.room.presence.is_here(player) and not has_played

    def check_it_goes_on(self):
        """One person who is there and willing is enough, whatever the others do."""
        table = self.room.state.table
        willing = [p for p in self.here() if p in table.players or p in [one.player for one in table.line]]
        if not willing:
            return
        player, before = self.rng.choice(willing), self.room.state.seen
        for _minute in range(pace.LONGEST_PAUSE // 60 + 10):
            for wish in ("take-back", "vote:resume", "vote:rematch", "start"):
                self.room.tap(player, wish)
            self.room.wait(60, self.here() if self.room.state.has_hand_in_play else ())
            if self.room.state.seen != before:
                return
            if self.room.state.table.seat_of(player) is None and self.has_others_seated():
                player = next(p for p in self.here() if self.room.state.table.seat_of(p) is not None)
        raise AssertionError("the table is stuck")

    def has_others_seated(self):
        return any(self.room.state.table.seat_of(player) is not None for player in self.here())

    def check_standings(self):
        count_finished()
        group = Group.objects.get()
        same = dict(group.members.exclude(same_as=None).values_list("player", "same_as__player"))
        played, won = Counter(), Counter()
        for match in Match.objects.filter(at_group__group=group, winner__isnull=False):
            stints = list(match.participants.order_by("first_seq", "pk"))
            last = {one.player_id: outcome for one, outcome in outcomes(match, stints, True).items()}
            for player, outcome in last.items():
                if player and outcome != "excused":
                    played[same.get(player, player)] += 1
                    won[same.get(player, player)] += outcome == "won"
        standings = group_standings(group)
        shown = {row.players[0].pk: (row.matches, row.wins) for row in standings.players}
        assert shown == {player: (matches, won[player]) for player, matches in played.items()}
        rebuild()
        assert group_standings(group) == standings


HABITS = {
    Evening.arrive: 5,
    Evening.sit: 3,
    Evening.leave: 2,
    Evening.drop: 2,
    Evening.come_back: 3,
    Evening.change_device: 1,
    Evening.sign_in: 1,
    Evening.tap: 6,
    Evening.all_tap: 4,
    Evening.play: 6,
    Evening.check_it_goes_on: 1,
}


@pytest.mark.parametrize("is_majlis", [False, True], ids=["table", "majlis"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 4))))
def test_an_evening(client_for, settings, seed, is_majlis):
    settings.BALOOT_PACE = 1
    rng = random.Random(seed)
    with time_machine.travel(time.time(), tick=False) as clock:
        evening = Evening(rng, client_for, clock, is_majlis)
        for habit in rng.choices(list(HABITS), list(HABITS.values()), k=70):
            cache.clear()  # of rate limits
            habit(evening)
            evening.settle()
        evening.check_it_goes_on()
        if is_majlis:
            evening.check_standings()
