"""Evenings at several tables. `EVENINGS=200` lives more of the random ones."""

import os
import random
import time
from collections import Counter

import pytest
import time_machine
from django.core.cache import cache

from games.core.places import waiting_beside
from games.groups.models import Group
from games.groups.timers import NEW_TABLE
from games.models import Match, Seat, Table
from tests.games.evenings import FastRoom
from tests.games.test_evenings import HABITS, Evening
from tests.support.accounts import fast_passwords  # noqa: F401
from tests.support.page import text_of


class Rooms:
    """Stands in for an evening's one room. It is the room in `focus`, but time passes in them all."""

    def __init__(self, first, clock, watch):
        self.clock, self.watch, self.focus = clock, watch, first
        self.all, self.pages, self.here = {first.table_id: first}, {}, []

    def __getattr__(self, name):
        return getattr(self.focus, name)

    def refresh(self):
        tables = list(Table.objects.order_by("pk").values_list("pk", flat=True))
        self.all = {pk: self.all.get(pk) or FastRoom(pk, self.clock, self.watch) for pk in tables}
        for room in self.all.values():
            room.refresh()

    def open_for(self, players):
        """A page follows its player's seat, as the script makes it."""
        self.here = players
        for room in self.all.values():
            self.pages |= dict.fromkeys(room.state.table.players, room.table_id)
        for room in self.all.values():
            at = [one for one in players if self.pages.setdefault(one, self.focus.table_id) == room.table_id]
            beside = waiting_beside(room.state.table, at, lambda one, _tables: one in players)
            room.open_for(at + beside)

    def tap(self, player, name):
        (room := self.all[self.pages[player]]).refresh()
        room.tap(player, name)

    def wait(self, seconds, playing=()):
        end = time.time() + seconds
        while time.time() < end:
            for room in list(self.all.values()):
                room.wait(min(seconds / 2, 12), playing)
                self.refresh()
                self.open_for(self.here)


class BigEvening(Evening):
    most_people = 15

    def __init__(self, rng, client_for, clock, people):
        self.lines = {}
        super().__init__(rng, client_for, clock, is_majlis=True)
        self.room = Rooms(self.room, clock, self.check)
        for _ in range(people - 1):
            self.post(client_for(), f"{Group.objects.get().get_absolute_url()}sit/", any="")
        self.settle()

    def look_at(self, room):
        self.room.focus, self.table = room, Table.objects.get(pk=room.table_id)
        self.link = self.table.get_absolute_url()

    def pair_up(self):
        waiting = [one.player for one in self.room.state.table.line if one.player in self.here()]
        if len(waiting) > 1:
            one, other = self.rng.sample(waiting, 2)
            self.room.tap(one, f"wait-with:{other}")
            self.room.tap(other, f"wait-with:{one}")

    def draw(self):
        if (host := self.room.state.table.host) in self.here():
            self.room.tap(host, "draw")

    def check_line(self, room):
        placed = [player or newcomer for player, newcomer in Seat.objects.values_list("player", "newcomer")]
        assert max(Counter(filter(None, placed)).values(), default=1) == 1, "someone is at two tables"
        line = [(one.player, one.since) for one in room.state.table.line]
        before, self.lines[room.table_id] = self.lines.get(room.table_id, []), line
        assert [one for one in before if one in line] == [one for one in line if one in before]

    def check_no_four_wait(self):
        self.room.wait(4 * NEW_TABLE, self.here())
        self.room.wait(4 * NEW_TABLE, self.here())
        table = self.room.state.table
        waiting = {one.player for one in table.line if one.since < time.time() - 4 * NEW_TABLE}
        members = {one.player for one in table.members}
        is_open = any(self.room.pages[player] == table.id for player in waiting & {*self.here()})
        assert len(waiting & members & {*self.here()} - table.players) < 4 or not is_open


@pytest.fixture
def clock(settings):
    settings.BALOOT_PACE = 1
    with time_machine.travel(time.time(), tick=False) as clock:
        yield clock


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 3))))
def test_an_evening_of_many(client_for, clock, seed):
    rng = random.Random(seed)
    evening = BigEvening(rng, client_for, clock, people=rng.randint(8, 13))
    habits = HABITS | {BigEvening.pair_up: 3, BigEvening.draw: 1, BigEvening.check_no_four_wait: 3}
    del habits[Evening.check_it_goes_on]
    evening.check_no_four_wait()
    for habit in rng.choices(list(habits), list(habits.values()), k=45):
        cache.clear()  # of rate limits
        evening.look_at(rng.choice(list(evening.room.all.values())))
        habit(evening)
        evening.settle()
    assert len(evening.room.all) > 1
    evening.check_standings()


@pytest.mark.parametrize("winners_stay", [False, True])
@pytest.mark.parametrize("people", [5, 7, 13])
def test_everyone_gets_a_fair_share(client_for, clock, people, winners_stay):
    evening = BigEvening(rng := random.Random(people), client_for, clock, people)
    Group.objects.update(winners_stay=winners_stay)
    evening.check_no_four_wait()
    assert len(evening.room.all) == people // 4
    sat_out = Counter()
    for _round in range(6):
        for room in evening.room.all.values():
            room.tap(room.state.table.host, "start")
        evening.settle()
        playing = set(Seat.objects.values_list("player", flat=True))
        sat_out = Counter({one: sat_out[one] + 1 for one in evening.here() if one not in playing})
        assert len(sat_out) == people % 4
        assert max(sat_out.values()) <= (2 if winners_stay and people == 7 else 1)
        for room in evening.room.all.values():
            for seat in room.state.table.seats[rng.randrange(2) :: 2]:
                room.tap(seat.player, "vote:concede")
        evening.room.wait(40)
        for player in evening.here():
            evening.room.tap(player, "vote:rematch")
    assert Match.objects.exclude(winner=None).count() >= 6 * (people // 4)


def test_the_link_shows_every_table_and_any_can_be_watched(client_for, clock):
    evening, link = BigEvening(random.Random(1), client_for, clock, 8), "/majlis/{}/"
    evening.check_no_four_wait()
    second = Table.objects.get(at_group__number=2)
    evening.room.tap(second.host_id, "start")
    Match.objects.update(score_0=88, score_1=61)
    link = link.format(Group.objects.get().slug)
    assert all(words in text_of(client_for().get(link).text) for words in ("Table 1", "Table 2", "88", "61"))
    assert client_for().get(f"{link}tables/2/").url == second.get_absolute_url()
    assert client_for(second.host).get(link).url == second.get_absolute_url()
