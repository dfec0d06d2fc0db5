import re

import pytest

from accounts.models import Player
from accounts.signing_in import claim
from games.people.leaving import erase
from games.puzzles.collection import collection
from games.puzzles.models import Attempt, Difficulty
from games.puzzles.ratings import SETTLED, attempt, next_puzzle, solver_of
from tests.support.accounts import register
from tests.support.tables import new_player


def wrong_card(puzzle):
    return next(card for card in puzzle.view().legal if not puzzle.is_solved_by(card))


def try_some(player, count, *, solves):
    tried = []
    for _ in range(count):
        tried.append(puzzle := next_puzzle(player))
        attempt(player.pk, puzzle, puzzle.answers[:2] if solves else wrong_card(puzzle))
    return tried


def test_a_visitor_gets_a_puzzle_at_once_with_no_hidden_card_and_no_answer(client_for):
    page = client_for().get("/puzzles/")
    puzzle = collection()[page.context["key"]]
    view, hand = puzzle.view(), puzzle.hand()
    hidden = {card for seat, held in enumerate(hand.held) for card in held if seat != view.seat}
    assert hidden.intersection(re.findall(r'data-card="(\w+)"', page.text)) <= set(view.owners())
    assert "data-answer" not in page.text
    assert not Player.objects.exists()


def test_any_equal_card_solves_it_and_the_reason_follows(client_for):
    puzzle = next(one for one in collection().values() if " " in one.answers)
    for card in puzzle.answers.split():
        page = client_for().post(f"/puzzles/{puzzle.key}/", {"move": card}, follow=True).text
        assert 'data-puzzle="solved"' in page
        assert f'data-theme-name="{puzzle.theme}"' in page


def test_only_the_first_card_counts(client_for):
    puzzle, client = next_puzzle(None), client_for()
    for card in (wrong_card(puzzle), puzzle.answers[:2]):
        assert (
            'data-puzzle="failed"' in client.post(f"/puzzles/{puzzle.key}/", {"move": card}, follow=True).text
        )
    assert Attempt.objects.get().change < 0
    assert client.get("/puzzles/").context["key"] != puzzle.key


@pytest.mark.parametrize("move", ["", "kawesh", "qayd:AS", "sawa", "\x00", "AS" * 500])
def test_what_is_no_card_is_no_attempt(client_for, move):
    assert client_for().post(f"/puzzles/{next_puzzle(None).key}/", {"move": move}).status_code == 302
    assert not Player.objects.exists()


def test_a_dimmed_card_says_why(client_for):
    puzzle = next(
        one for one in collection().values() if not one.view().trump and one.view().legal != one.view().cards
    )
    card = min(set(puzzle.view().cards) - set(puzzle.view().legal))
    assert (
        "must follow suit" in client_for().post(f"/puzzles/{puzzle.key}/", {"move": card}, follow=True).text
    )


def test_puzzles_follow_the_solver_s_rating(db):
    strong, weak = try_some(new_player(), 25, solves=True), try_some(new_player(), 25, solves=False)
    assert strong[-1].rating > strong[0].rating + 300
    assert weak[-1].rating < strong[0].rating
    assert len(set(strong)) == 25


def test_only_a_settled_solver_moves_a_puzzle_s_rating(db):
    tried = try_some(new_player(), SETTLED + 1, solves=False)
    moved = [Difficulty.objects.get(pk=puzzle.key).mu > puzzle.rating for puzzle in tried]
    assert moved == [False] * SETTLED + [True]


def test_attempts_follow_a_guest_and_go_with_the_account(client_for):
    first, *_others = try_some(guest := new_player(), 3, solves=True)
    attempt((account := register()).pk, first, wrong_card(first))
    rating = solver_of(guest).points
    claim(guest.pk, account.user)
    data = client_for(account).get("/me/data.json").json()
    assert ([one["solved"] for one in data["puzzles"]], data["puzzle_rating"]) == ([True] * 3, rating)
    erase(account)
    assert not Attempt.objects.exists()
