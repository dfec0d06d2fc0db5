import random
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from engine.rules import CLASSIC
from games.core.stored import dump_rules
from games.groups.models import Group
from games.models import MadeBy, Participant
from games.people.merging import merge
from games.stats.counting import count_finished
from games.stats.models import Career, Partnership, PlayerResult, Rating
from games.stats.ratings import rating_of
from games.stats.recounting import recount_players
from tests.support.tables import new_player

from .logs import bought, career, counted, every_figure, four, log_match, missed, move_rows, registered

pytestmark = pytest.mark.django_db


def rebuild():
    said = StringIO()
    call_command("rebuild_stats", stdout=said)
    return said.getvalue()


def test_a_guests_two_matches_join_an_accounts_three():
    guest, *others = four()
    account = registered()
    for player in (account, guest, account, guest, account):
        counted([player, *others])
    move_rows(guest, account)
    assert (career(account).matches, career(account).best_streak) == (5, 5)
    assert list(Partnership.objects.filter(player=others[1]).values_list("partner", "wins")) == [
        (account.pk, 5)
    ]


def test_a_guest_who_is_not_yet_deleted_keeps_nothing():
    guest, *others = four()
    account = registered()
    counted([guest, *others])
    Participant.objects.filter(player=guest).update(player=account)
    recount_players([guest.pk, account.pk])
    assert (career(guest).matches, career(account).matches) == (0, 1)
    assert not Partnership.objects.filter(partner=guest).exists()


@pytest.mark.parametrize("seat", [1, 2])
def test_someone_who_turns_out_to_have_had_two_seats_counts_once(seat):
    players = four()
    counted(players)
    move_rows(players[seat], players[0])
    assert career(players[0]).matches == 1
    assert not Partnership.objects.filter(player=players[0], partner=players[0]).exists()


@pytest.mark.parametrize("join", [merge, move_rows])
def test_leaving_and_coming_back_as_a_guest_is_one_match_seen_through(join):
    players, guest = four(registered), new_player()
    counted(players, left={0: 4}, joined=[(0, guest, 6)])
    join(guest, players[0])
    assert (career(players[0]).matches, career(players[0]).wins) == (1, 1)


def test_a_merge_that_makes_a_leaver_excuses_the_partner():
    players, guest = four(registered), new_player()
    counted(players, winner=1, left={0: 0}, turns=missed(0, 20), joined=[(0, guest, 20)])
    assert career(players[2]).matches == 1
    merge(guest, players[0])
    assert career(players[2]).matches == 0


def test_a_deleted_opponents_strength_still_counts_in_a_rebuilt_rating():
    strong, me = four(registered), registered()
    for _ in range(3):
        counted(strong, rated=True)
    counted([strong[0], me, strong[2], strong[3]], winner=1, rated=True)
    before = rating_of(me.pk)
    strong[0].delete()
    rebuild()
    assert rating_of(me.pk) == before


def test_a_rebuild_mends_damage_and_counts_what_was_waiting():
    players = four(registered)
    counted(players, rated=True)
    Career.objects.update(wins=99)
    Rating.objects.update(mu=99, points=9999)
    log_match(players, 1, rated=True)
    assert rebuild() == "Matches counted: 2\n"
    assert [career(player).wins for player in players] == [1, 1, 1, 1]
    assert max(rating_of(player.pk) for player in players) < 1600


def log_random_match(rng, accounts, guests, group):
    rated = rng.random() < 0.4
    *players, spare = rng.sample(accounts if rated else accounts + guests + [None] * 3, 5)
    left = {seat: rng.randrange(100) for seat in range(4) if players[seat] and rng.random() < 0.15}
    turns = missed(rng.randrange(4), rng.choice([0, 0, 5, 20])) + [(rng.randrange(4), MadeBy.PERSON)] * 3
    log_match(
        players,
        rng.choice([0, 0, 1, 1, None]),
        rated=rated,
        matchmade=rated or rng.random() < 0.3,
        group=None if rated else rng.choice([None, group]),
        results=[
            bought(
                rng.choice(["sun", "hokm"]), rng.randrange(4), rng.randrange(2), kaboot=rng.choice([None, 0])
            )
            for _ in range(3)
        ],
        left=left,
        joined=[(seat, spare, seq + 2) for seat, seq in list(left.items())[:1] if spare and not rated],
        turns=rng.sample(turns, len(turns)),
        # Out of order, as two servers' commits can be.
        finished_at=timezone.now() - timedelta(seconds=rng.randrange(60)),
    )


@pytest.mark.parametrize("seed", range(6))
def test_a_rebuild_gives_exactly_the_figures_that_counting_gave(seed):
    rng = random.Random(seed)
    accounts, guests = [registered() for _ in range(6)], [new_player() for _ in range(4)]
    group = Group.objects.create(name="الديرة", rules=dump_rules(CLASSIC), clock=0)
    for turn in range(1, 41):
        log_random_match(rng, accounts, guests, group)
        if rng.random() < 0.7:
            count_finished()
        if turn % 9 == 0:
            rng.choice([merge, move_rows])(guests.pop(0), rng.choice(accounts))
            guests.append(new_player())
        if turn % 13 == 0:
            accounts.pop(0).delete()
            accounts.append(registered())
    count_finished()

    as_counted = every_figure()
    assert all(as_counted.values())
    assert PlayerResult.objects.filter(outcome="left").exists()
    rebuild()
    assert every_figure() == as_counted
