import pytest
from django.core.management import call_command

from engine.rules import CLASSIC, Hand, seat_view
from games.lesson.deals import DEALS, HOKM, SUN
from games.models import Table
from games.stats.counting import count_finished
from games.stats.models import Settlement
from games.tables import votes
from tests.support.page import text_of
from tests.support.tables import new_player


def played(deal, dealer):
    """The hand before each move, and at its end."""
    hands = [Hand.dealt(CLASSIC, dealer, deal.deck.split())]
    for token in deal.tokens:
        hands.append(hands[-1].after(hands[-1].turn, token))
    return hands


@pytest.mark.parametrize(("deal", "dealer"), list(zip(DEALS, (3, 0), strict=True)))
def test_the_script_is_legal_and_the_coach_speaks_at_each_of_the_learners_choices(deal, dealer):
    hands = played(deal, dealer)
    choices = [n for n, hand in enumerate(hands) if hand.turn == 0 and len(hand.held[0]) > 1]
    assert [deal.tokens[n] for n in choices] == [stage.moves.split()[-1] for stage in deal.stages]
    assert hands[-1].result


def test_the_deals_show_what_the_coach_says_they_do():
    sun, hokm = played(SUN, 3)[-1], played(HOKM, 0)[-1]
    assert (sun.result.points, hokm.result.points) == ((22, 4), (20, 0))
    assert not any(seat_view(sun, 0).announced)
    assert seat_view(hokm, 0).announced == (("sira", "baloot"), (), (), ())
    assert [trick.winner(None) for trick in sun.tricks] == [0, 0, 2, 0, 1, 1, 0, 0]
    assert [trick.winner("H") for trick in hokm.tricks] == [0, 0, 0, 0, 3, 2, 2, 0]


@pytest.fixture
def table(run, client_for):
    client_for(new_player()).post("/lesson/")
    return Table.objects.get()


def test_another_legal_move_is_turned_down_gently_and_an_illegal_one_gets_the_rule(table, open_tab):
    tab = open_tab(table, 0)
    assert "buy Sun" in text_of(tab.panels["coach"])
    assert "the one that glows" in tab.play("pass")
    for move in ("sun", "AS", "TS", "7C"):
        tab.until(lambda move=move: f'data-advises="{move}"' in tab.panels["coach"])
        assert tab.play(move) == ""
    tab.until(lambda: 'data-advises="AH"' in tab.panels["coach"])
    assert "hearts" in tab.play("AD")


def test_a_lesson_stays_out_of_the_stats(table):
    votes.vote(table.pk, table.host_id, votes.Vote.CONCEDE)
    count_finished()
    call_command("rebuild_stats")
    assert Table.objects.get().match.finished_at
    assert not Settlement.objects.exists()


def test_the_first_match_is_by_the_lesson_s_rules_and_changes_no_choice(client_for):
    player = new_player()
    player.preferences = chosen = {"rules": {"preset": "majlis"}, "level": "expert"}
    player.save()
    client_for(player).post("/lesson/first-match/")
    table = Table.objects.get()
    assert (table.rules["preset"], table.level, table.host.preferences) == ("classic", "expert", chosen)


def test_a_lesson_is_marked_as_practice(client_for):
    (client := client_for()).post("/lesson/")
    assert "Back to your practice" in client.get("/").text
    assert client.get("/me/data.json").json()["matches"][0]["practice"]
