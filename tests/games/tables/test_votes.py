import pytest

from games.core.declined import Declined
from games.models import Match, Table
from games.tables import matches, rematches, seating, votes
from games.tables.votes import Vote
from tests.games.positions import ALL_PASS, EVERYONE, names_at, table_of_four
from tests.support.tables import deal_next, play_until, player_at, started_table, waiting_table
from tests.support.together import together

pytestmark = pytest.mark.django_db


def vote(table, motion, *seats):
    for seat in seats:
        votes.vote(table.pk, player_at(table, seat).pk, motion)
    table.refresh_from_db()
    return table


def conceded_table():
    return vote(table_of_four(), Vote.CONCEDE, 1, 3)


def test_a_pause_needs_everyone_and_its_end_more_than_half():
    table = table_of_four()
    assert not vote(table, Vote.PAUSE, 0, 1, 2, 2).paused_at
    assert vote(table, Vote.PAUSE, 3).paused_at
    assert vote(table, Vote.RESUME, 0, 1).paused_at
    assert not vote(table, Vote.RESUME, 2).paused_at


def test_a_paused_table_offers_and_takes_no_move(open_tab, no_timers):
    table = started_table(people=(0, 1))
    host, opponent = open_tab(table, 0), open_tab(table, 1)
    opponent.do("vote:pause")
    assert "asks for a pause" in host.catch_up().panels["banner"]
    assert host.do("vote:pause") == ""
    assert (host.moves, host.play("pass")) == ([], "The match is paused.")
    assert host.do("vote:resume") == opponent.do("vote:resume") == host.play("pass") == ""


def test_anyone_can_turn_a_pause_down():
    table = vote(table_of_four(), Vote.PAUSE, 0, 1, 2)
    votes.refuse(table.pk, player_at(table, 3).pk, Vote.PAUSE)
    assert not vote(table, Vote.PAUSE, 3).paused_at


def test_a_covered_seat_goes_along():
    table = vote(table_of_four(), Vote.PAUSE, 0, 1, 2)
    seating.cover(table.pk, player_at(table, 3).pk, True)
    assert Table.objects.get().paused_at


def test_conceding_needs_both_partners():
    table = table_of_four()
    assert vote(table, Vote.CONCEDE, 0, 1).match.winner is None
    match = vote(table, Vote.CONCEDE, 2).match
    assert (match.winner, match.conceded) == (1, True)


def test_a_bot_partner_agrees():
    assert vote(started_table(), Vote.CONCEDE, 0).match.winner == 1


@pytest.mark.parametrize(("refuser", "winner"), [(2, None), (1, 1)], ids=["partner", "opponent"])
def test_only_the_team_can_turn_it_down(refuser, winner):
    table = vote(table_of_four(), Vote.CONCEDE, 0)
    votes.refuse(table.pk, player_at(table, refuser).pk, Vote.CONCEDE)
    assert vote(table, Vote.CONCEDE, 2).match.winner == winner


def test_the_opponents_hear_nothing_of_it_until_it_is_agreed(open_tab, no_timers):
    table = table_of_four()
    host, opponent, partner = (open_tab(table, seat) for seat in (0, 1, 2))
    heard = len(opponent.catch_up().messages)
    host.do("vote:concede")
    assert "Your partner wants to concede." in partner.catch_up().panels["banner"]
    assert opponent.catch_up().panels["banner"] == ""
    partner.do("vote:concede")
    assert 'data-winner="us"' in "".join(opponent.catch_up().messages[heard:])
    assert (host.catch_up().moves, host.play("pass")) == ([], "The match is over.")


def test_a_proposal_lapses_with_its_hand():
    table = vote(table_of_four(ALL_PASS), Vote.CONCEDE, 0)
    deal_next(table)
    assert vote(table, Vote.CONCEDE, 2).match.winner is None


@pytest.mark.parametrize(
    ("make_table", "motion"),
    [
        (waiting_table, Vote.PAUSE),
        (table_of_four, Vote.REMATCH),
        (table_of_four, Vote.RESUME),
        (conceded_table, Vote.CONCEDE),
    ],
)
def test_a_vote_at_the_wrong_time_is_declined(make_table, motion):
    with pytest.raises(Declined):
        vote(make_table(), motion, 0)


def test_the_next_hand_comes_when_all_have_read_this_ones_sheet(open_tab, settings):
    settings.BALOOT_PACE = 100
    table = table_of_four()
    tabs = [open_tab(table, seat) for seat in range(4)]
    assert tabs[0].do("vote:next") == ""  # too early to count
    play_until(table, lambda state: state.hand.result)
    for seat in (1, 2, 3):
        assert open_tab(table, seat).do("vote:next") == ""  # the first makes the room load afresh
    assert "Waiting for the others" in tabs[1].catch_up().panels["sheet"]
    assert tabs[0].catch_up().phase == "sheet"
    tabs[0].do("vote:next")
    tabs[3].until(lambda: tabs[3].position[1] == 2)


def test_four_who_accept_a_rematch_at_once_get_one_new_match(transactional_db):
    table = conceded_table()
    names = names_at(table)
    assert all(together(*((votes.vote, table.pk, player_at(table, s).pk, Vote.REMATCH) for s in EVERYONE)))
    assert all(together(*[(rematches.play_again, table.pk, table.match_id)] * 3))
    assert (Match.objects.count(), names_at(table)) == (2, names)
    assert Table.objects.get().match.finished_at is None


def test_when_one_declines_their_seat_opens_and_the_host_starts_again(open_tab):
    table = vote(conceded_table(), Vote.REMATCH, 0, 1, 2)
    host = open_tab(table, 0)
    seating.leave(table.pk, player_at(table, 3).pk)
    host.until(lambda: host.phase == "waiting")
    assert host.panels["waiting"].count('data-action="sit"') == 1
    assert host.do("start") == ""
    assert Match.objects.count() == 2


def test_whoever_has_gone_after_a_match_keeps_their_seat_and_is_not_dealt_into_the_next():
    table = vote(conceded_table(), Vote.REMATCH, 1)
    names = names_at(table)
    rematches.play_again(table.pk, table.match_id)
    assert (Table.objects.get().match, names_at(table)) == (None, names)
    matches.start(table.pk, player_at(table, 1).pk)
    assert [one.player.name for one in Table.objects.get().match.participants.all()] == ["Sara"]
