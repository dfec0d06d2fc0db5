import re

import pytest
from django.urls import reverse

from games.stats.chart import draw
from games.stats.models import PLACING_MATCHES, Rating
from games.stats.ratings import rating_of
from games.stats.views import MATCHES_A_PAGE, PLAYERS_A_PAGE
from tests.support.tables import new_player

from .logs import bought, counted, four, registered

pytestmark = pytest.mark.django_db


@pytest.fixture
def profile(client_for):
    def profile(player, visitor=None, language="en", **query):
        return client_for(visitor, language).get(reverse("profile", args=[player.slug]), query)

    return profile


def figures(response):
    return {name: int(value) for name, value in re.findall(r'data-figure="([\w-]+)">(\d+)', response.text)}


def rank(points, matches=PLACING_MATCHES):
    return Rating.objects.create(player=registered(), mu=25, sigma=8, points=points, matches=matches)


def test_a_profile_shows_people_and_bots_apart(profile):
    players = four(registered)
    me = players[0]
    for winner in (0, 0, 1, 1, 0):
        counted(players, winner, rated=True, results=[bought("sun", 0, winner, baloot=0)])
    counted([me, None, None, None], winner=1)

    page = profile(me, me)
    assert figures(page).items() >= {"matches": 5, "wins": 3, "streak": 1, "best-streak": 2}.items()
    assert figures(page)["rating"] == page.context["chart"].last == rating_of(me.pk)
    assert page.context["chart"].first == 1500
    assert page.context["buys"] == {"sun": (3, 2), "hokm": (0, 0), "ashkal": (0, 0)}
    assert page.context["projects"]["baloot"] == 5
    assert [(row.partner, row.wins) for row in page.context["partners"]] == [(players[2], 3)]
    assert figures(profile(me, against="bots")).items() >= {"matches": 1, "wins": 0}.items()


def test_someone_who_has_only_played_bots_opens_on_those_matches(profile):
    me = new_player()
    counted([me, None, None, None])
    assert figures(profile(me))["wins"] == 1
    assert "No finished matches" in profile(me, against="people").text


def test_only_a_guest_on_their_own_profile_is_offered_an_account(profile):
    guest, account = new_player(), registered()
    assert f'href="{reverse("my_account")}">Keep my record' in profile(guest, guest).text
    assert "Keep my record" not in profile(guest, account).text + profile(account, account).text


def test_history_is_paged_from_the_newest_with_the_players_own_score_first(profile):
    players = four()
    matches = [counted(players, score_0=152, score_1=n) for n in range(MATCHES_A_PAGE + 2)]
    rows = [row for page in (1, 2) for row in profile(players[1], players[0], page=page).context["history"]]
    assert [row.match for row in rows] == matches[::-1]
    assert (rows[-2].us, rows[-2].them) == (1, 152)


@pytest.mark.parametrize("public", [False, True])
def test_a_private_match_and_who_was_in_it_are_shown_only_to_those_who_played(profile, public):
    players = four()
    match = counted(players, public=public)
    visitors = [players[0], players[1], new_player(), None]
    players[3].delete()
    assert [match.slug in profile(players[0], one).text for one in visitors] == [True, True, public, public]
    assert [players[2].name in profile(players[0], one).text for one in visitors] == [
        True,
        True,
        public,
        public,
    ]


def test_a_profile_stays_whole_when_a_partner_is_deleted(profile):
    players = four(registered)
    counted(players, rated=True, public=True)
    before = figures(profile(players[0]))
    players[2].delete()
    page = profile(players[0])
    assert figures(page) == before
    assert "A former player" in page.text
    assert players[2].name not in page.text


def test_the_chart_is_drawn_alike_in_both_languages(profile):
    players = four(registered)
    for winner in (0, 1, 0):
        counted(players, winner, rated=True)
    lines = [
        re.findall(r'<polyline points="0.0,[^"]+', profile(players[0], None, code).text)
        for code in ("ar", "en")
    ]
    assert lines[0] == lines[1] != []


def test_the_charts_scale_holds_every_rating():
    assert draw([1500, 1525, 1540]) == ("0.0,50.0 50.0,25.0 100.0,10.0", 1450, 1550, 1500, 1540)
    assert draw([1500, 1500]).points == "0.0,50.0 100.0,50.0"


@pytest.mark.parametrize("page", ["0", "-1", "2", "x", "1.5", "", "9" * 5000])
def test_a_page_that_does_not_exist_is_not_found(profile, client_for, page):
    assert profile(new_player(), page=page).status_code == 404
    assert client_for().get(reverse("leaderboard"), {"page": page}).status_code == 404


def test_an_unknown_player_is_not_found(client_for):
    assert client_for().get(reverse("profile", args=["nobody"])).status_code == 404


def test_the_leaderboard_shares_ranks_across_pages_and_leaves_out_the_unplaced(client_for):
    rank(2500, matches=PLACING_MATCHES - 1)
    for points in [1400, 1600, 1600, 1600, *range(1700, 1700 + PLAYERS_A_PAGE - 2)]:
        rank(points)
    last = Rating.objects.get(points=1400).player
    pages = [client_for(last).get(reverse("leaderboard"), {"page": n}).context for n in (1, 2)]
    places = [(place, rating.points) for page in pages for place, rating in page["places"]]
    tie = PLAYERS_A_PAGE - 1
    assert places[0] == (1, 1700 + PLAYERS_A_PAGE - 3)
    assert places[-4:] == [(tie, 1600), (tie, 1600), (tie, 1600), (tie + 3, 1400)]
    assert pages[0]["own_rank"] == tie + 3


def test_an_empty_leaderboard_says_so(client_for):
    assert "Nobody is ranked yet" in client_for().get(reverse("leaderboard")).text


@pytest.mark.parametrize("size", [PLACING_MATCHES, 30])
def test_each_page_takes_a_fixed_number_of_queries(client_for, size, django_assert_num_queries):
    me = registered()
    for _ in range(size):
        counted([me, *four(registered)[1:]], rated=True)
    Rating.objects.update(matches=PLACING_MATCHES)
    client = client_for(me)
    client.get("/how-to-play/")  # which reads the site's notice into the cache
    with django_assert_num_queries(13):
        assert client.get(reverse("profile", args=[me.slug])).status_code == 200
    with django_assert_num_queries(7):
        assert client.get(reverse("leaderboard")).status_code == 200
