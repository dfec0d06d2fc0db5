from random import Random

from engine.rules.cards import POINTS
from games.puzzles.collection import Theme, collection
from games.puzzles.wording import THEMES, lesson_of
from scripts.check_puzzles import fault_in


def test_there_are_two_thousand_from_different_deals_and_of_every_theme():
    puzzles = collection().values()
    assert len({puzzle.deck for puzzle in puzzles}) == len(puzzles) >= 2000
    assert {puzzle.theme for puzzle in puzzles} == set(Theme) == set(THEMES)


def test_each_is_a_legal_position_with_a_right_card_and_a_wrong_one():
    for puzzle in collection().values():
        assert set() < set(puzzle.answers.split()) < set(puzzle.view().legal)


def test_a_sample_holds_by_plain_minimax():
    short = [puzzle for puzzle in collection().values() if len(puzzle.moves.split()) > 27]
    assert not any(map(fault_in, Random(1).sample(short, 40)))


def test_the_check_finds_a_wrong_answer():
    puzzle = next(one for one in collection().values() if len(one.view().cards) == 2)
    (wrong,) = set(puzzle.view().legal) - {puzzle.answers}
    assert "never worse" in fault_in(puzzle._replace(answers=wrong))


def test_a_lesson_never_urges_a_high_card_on_someone_who_played_a_higher():
    urging = THEMES[Theme.TAKE_IT][0], THEMES[Theme.FEED_PARTNER][0]
    for puzzle in list(collection().values())[::5]:
        worth = POINTS[(view := puzzle.view()).trump]
        for card in set(view.legal).difference(answers := puzzle.answers.split()):
            assert worth[card] <= worth[answers[0]] or lesson_of(puzzle, card).title not in urging
