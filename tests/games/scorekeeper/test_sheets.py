from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.signing_in import claim
from engine.rules import MAJLIS
from games.core.stored import dump_rules
from games.groups.models import Group
from games.groups.standings import group_standings
from games.people.jobs import forget_guests
from games.people.leaving import erase
from games.scorekeeper.models import Sheet
from tests.games.stats.logs import four
from tests.support.accounts import player_of, register

keys = map(str, count())


class Keeper:
    def __init__(self, client, **form):
        self.client, self.link = client, client.post("/score/", form).url

    def write(self, do="add", client=None, **form):
        return (client or self.client).post(
            f"{self.link}write/", {"do": do, "key": next(keys), **form}, follow=True
        )

    def add(self, *hands):
        for us, them in hands:
            self.write(us=us, them=them)
        return self.page

    @property
    def page(self):
        return self.client.get(self.link).context


@pytest.fixture
def keeper(client_for):
    return Keeper(client_for())


@pytest.mark.parametrize("typed", ["16", " 16 ", "١٦", "۱۶"])
def test_any_digits_count_and_an_empty_side_took_nothing(keeper, typed):
    assert keeper.add((typed, ""))["score"] == (16, 0)


@pytest.mark.parametrize("hand", [("", ""), ("-3", "5"), ("1000", "0"), ("x", "1"), ("1.5", "2")])
def test_what_is_no_score_is_explained(keeper, hand):
    assert "Type wh" in keeper.write(us=hand[0], them=hand[1]).text
    assert keeper.page["rows"] == []


def test_an_odd_hand_is_taken_and_questioned(keeper):
    assert [row.is_odd for row in keeper.add((10, 6), (8, 7))["rows"]] == [True, False]


def test_a_hand_that_comes_twice_counts_once_even_after_its_undoing(keeper):
    for _ in range(2):
        keeper.write(key="one", us=10, them=6)
    assert keeper.page["score"] == (10, 6)
    keeper.write("undo:one")
    keeper.write(key="one", us=10, them=6)
    assert keeper.page["score"] == (0, 0)


def test_the_evening_s_matches_are_counted_through_undoing_and_correcting(keeper):
    assert keeper.add((152, 152))["winner"] is None
    assert keeper.add((0, 16))["winner"] == "Them"
    page = keeper.add((26, 0))
    assert (page["score"], page["wins"], page["dealer"]) == ((26, 0), [0, 1], 3)
    for _ in range(2):
        keeper.write(f"undo:{keeper.page['rows'][0].line.key}")
    page = keeper.add((16, 0))
    assert (page["score"], page["wins"]) == ((168, 152), [1, 0])
    keeper.write("correct", key=page["rows"][1].line.key, us=15, them=15)
    assert (keeper.page["score"], keeper.page["wins"]) == ((31, 15), [0, 0])


@pytest.mark.parametrize(
    ("hand", "score"),
    [
        ({"game": "hokm", "counted": 1, "card_points": "٦٢"}, (10, 6)),
        ({"game": "sun", "counted": 1, "card_points": 70, "holder": 0, "project_50": 1}, (22, 14)),
        ({"game": "hokm", "counted": 0, "card_points": 60, "level": 2}, (0, 32)),
        ({"game": "sun", "counted": 0, "kaboot": 0}, (44, 0)),
    ],
)
def test_the_engine_works_a_hand_out(keeper, hand, score):
    assert "figures" in keeper.write("work-out", buyer=0, **hand).text
    assert keeper.page["score"] == score


def test_a_hand_that_cannot_happen_is_refused_and_stays_in_the_form(keeper):
    page = keeper.write("work-out", game="sun", buyer=0, counted=1, card_points=140)
    assert ("130 in Sun" in page.text, 'value="140"' in page.text, keeper.page["rows"]) == (True, True, [])


def test_only_the_keeper_and_whom_they_allow_write(keeper, client_for):
    friend, sheet = client_for(), Sheet.objects.get()
    assert sheet.key not in friend.get(keeper.link).text
    assert "Only the keeper" in keeper.write(client=friend, us=16).text
    friend.post(pen := f"{keeper.link}pen/{sheet.key}/")
    keeper.write(client=friend, us=16)
    keeper.write("take-back")
    assert friend.post(pen).status_code == 404
    keeper.write(client=friend, us=16)
    assert keeper.page["score"] == (16, 0)


def test_a_sheet_follows_a_guest_and_outlives_its_keeper(keeper, client_for):
    keeper.add((10, 6))
    claim(player_of(keeper.client).pk, (account := register()).user)
    assert client_for(account).get("/me/data.json").json()["score_sheets"][0]["hands"][0]["us"] == 10
    erase(account)
    assert client_for().get(keeper.link).context["score"] == (10, 6)


def test_a_group_s_sheet_shows_in_its_standings_and_in_no_rating(client_for):
    group = Group.objects.create(name="الديرة", rules=dump_rules(MAJLIS), clock=0)
    members = [group.members.create(player=player) for player in four()]
    keeper = Keeper(client_for(members[0].player), group=group.slug)
    assert "four different" in keeper.write("seat", member=[members[0].pk] * 4).text
    keeper.write("seat", member=[one.pk for one in members])
    keeper.add((152, 0), (152, 0), (0, 152))
    page = client_for().get(f"{group.get_absolute_url()}standings/").text
    assert page.count("<td>3</td><td>2</td>") == page.count("<td>3</td><td>1</td>") == 2
    assert not group_standings(group).players


def test_a_match_that_only_a_slip_had_ended_goes_on(keeper):
    slip = keeper.add((26, 0), (160, 0))["rows"][0].line.key
    keeper.add((10, 16))
    keeper.write("correct", key=slip, us=16, them=0)
    assert keeper.add((0, 26))["score"] == (52, 42)


def test_a_guest_who_keeps_a_sheet_is_kept(keeper):
    Player.objects.update(seen_at=timezone.now() - timedelta(days=60))
    forget_guests.run()
    assert Sheet.objects.get().keeper
