import pytest
from django.urls import reverse

from engine.record import replay
from engine.rules import MAJLIS
from games.core.finished import load_finished
from games.core.loading import load_table
from games.models import Match, Table
from games.stats.counting import count_finished
from games.stats.models import Career
from tests.games.positions import table_of_four
from tests.support.page import cards_in, text_of
from tests.support.tables import play, play_until

from .matches import blundered, conceded, player_in, whole_match


def try_again(client, match, place):
    address = client.post(reverse("retry", args=[match.slug]), {"place": place}).url
    return Table.objects.get(slug=address.split("/")[2])


def compared(client, table):
    return text_of(client.get(reverse("compared", args=[table.match.slug])).text)


def test_a_first_visitor_gets_the_very_position_in_any_seat(client_for):
    match = whole_match(rules=MAJLIS)
    hand = load_finished(match).hands[-1]
    for move in range(0, len(hand.entries), 7):
        client, seat = client_for(), move % 4
        table = try_again(client, match, f"?hand={hand.number}&move={move}&seat={seat}")
        state = load_table(table.pk)
        assert state.hand == hand.positions()[move]  # with the rules and the score, which doubling reads
        assert [sitter.player for sitter in state.table.seats] == [
            table.host_id if number == seat else None for number in range(4)
        ]
        assert not any(sitter.vacated for sitter in state.table.seats)
        assert cards_in(client.get(table.get_absolute_url()).context["panels"]["hand"]) == set(
            state.hand.held[seat]
        )


def test_a_try_ends_with_its_hand_is_compared_and_stays_out_of_the_stats(client_for):
    match = blundered()
    count_finished()
    careers, client = list(Career.objects.values()), client_for(player_in(match))
    table = try_again(client, match, "?hand=1&move=1&seat=0")
    assert "Your try Unfinished" in compared(client, table)
    now = play(table, "0 sawa").hand.result.points

    assert Match.objects.get(pk=table.match_id).finished_at
    assert load_table(table.pk).progress.winner is not None
    gain = now[0] - now[1] - (match.score_0 - match.score_1)
    assert compared(client, table).endswith(
        f"In the match {match.score_0} {match.score_1} Your try {now[0]} {now[1]} {gain} points better"
    )
    page = client.get(table.get_absolute_url()).text
    assert "Back to the replay" in page
    assert 'data-action="rematch"' not in page
    back = client.get(reverse("replay", args=[table.match.slug])).url
    assert back == reverse("replay", args=[match.slug]) + "?hand=1&move=1&seat=0&cards=open"
    count_finished()
    assert list(Career.objects.values()) == careers
    assert replay(client.get(reverse("record", args=[table.match.slug])).json()).match.score == now


@pytest.mark.parametrize("move", [33, 34])
def test_a_hand_that_is_over_is_tried_from_its_deal(client_for, move):
    assert load_table(try_again(client_for(), blundered(), f"?move={move}").pk).hand.moves == ()


def test_a_hand_that_was_cut_short_can_be_played_on_from_its_end(client_for):
    client = client_for()
    table = try_again(client, conceded(table_of_four("0 sun, 0 AS")), "?move=99")
    assert load_table(table.pk).hand.moves == ((0, "sun"), (0, "AS"))
    points = play_until(table, lambda state: state.hand.result).hand.result.points
    assert compared(client, table).endswith("In the match Unfinished Your try {} {}".format(*points))


def test_a_try_has_no_record_while_it_lasts_and_never_a_replay_of_its_own(client_for):
    client = client_for()
    table = try_again(client, blundered(), "")
    assert client.get(reverse("record", args=[table.match.slug])).status_code == 404
    assert client.post(reverse("retry", args=[table.match.slug])).status_code == 404
    slug = conceded(table).slug
    assert client.get(reverse("frames", args=[slug])).status_code == 404
    assert client.post(reverse("ask_review", args=[slug])).status_code == 404


def test_a_try_is_tagged_as_practice_and_can_be_made_once_more_from_the_same_place(client_for):
    client = client_for()
    first = try_again(client, blundered(), "?hand=1&move=1&seat=0")
    start = load_table(first.pk).hand
    assert "it does not count" in client.get(first.get_absolute_url()).text
    assert "it does not count" not in client.get(table_of_four("0 sun").get_absolute_url()).text
    play(first, "0 sawa")
    second = try_again(client, first.match, "")
    assert second != first
    assert load_table(second.pk).hand == start
