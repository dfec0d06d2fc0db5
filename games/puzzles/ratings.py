"""Each attempt is a game between the solver and the puzzle, rated by openskill on the scale of chess."""

from heapq import nsmallest
from random import Random

from django.db import transaction
from openskill.models import BradleyTerryFull

from accounts.models import Player
from engine.rules import Card

from .collection import Puzzle, collection
from .models import Attempt, Difficulty, Skill, Solver

NEW_SOLVER, SOLVERS_DOUBT, PUZZLES_DOUBT = 1200, 200, 120
SETTLED = 5  # attempts, before which a solver says nothing of a puzzle
A_LITTLE_EASIER = 100  # so that about two in three are solved
NEAREST = 40  # puzzles, among which the next is drawn
_MODEL = BradleyTerryFull(beta=123, tau=8)


def solver_of(player: Player | None) -> Solver:
    return (Solver.objects.filter(player=player).first() if player else None) or _new_solver(player)


def difficulty_of(puzzle: Puzzle) -> Difficulty:
    return Difficulty.objects.filter(pk=puzzle.key).first() or Difficulty(mu=puzzle.rating)


def next_puzzle(player: Player | None) -> Puzzle | None:
    """One that fits, and the same one on a reload. None once they have tried them all."""
    puzzles, rated = collection(), dict(Difficulty.objects.values_list("pk", "mu"))
    tried = set(player.attempts.values_list("puzzle", flat=True)) if player else set()
    aim = solver_of(player).mu - A_LITTLE_EASIER
    untried = (key for key in puzzles if key not in tried)
    near = nsmallest(NEAREST, untried, key=lambda key: abs(rated.get(key, puzzles[key].rating) - aim))
    lot = f"{player and player.pk} {len(tried)}"
    return puzzles[min(near, key=lambda key: Random(lot + key).random())] if near else None


@transaction.atomic
def attempt(player_id: int, puzzle: Puzzle, card: Card) -> None:
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    if player.attempts.filter(puzzle=puzzle.key).exists():
        return
    first_guess = {"mu": puzzle.rating, "sigma": PUZZLES_DOUBT}
    difficulty, _new = Difficulty.objects.select_for_update().get_or_create(
        pk=puzzle.key, defaults=first_guess
    )
    solver, solved = solver_of(player), puzzle.is_solved_by(card)
    before = solver.points
    _rate(solver, difficulty, solved)
    solver.save()
    if player.attempts.count() >= SETTLED:
        difficulty.save()
    player.attempts.create(puzzle=puzzle.key, card=card, solved=solved, change=solver.points - before)


def rate_again(player: Player) -> None:
    """From all the player's attempts, against the puzzles as they are rated now."""
    solver, difficulties = _new_solver(player), Difficulty.objects.in_bulk()
    if attempts := Attempt.objects.filter(player=player).order_by("made_at"):
        for each in attempts:
            _rate(solver, difficulties[each.puzzle], each.solved)
        solver.save()


def _new_solver(player: Player | None) -> Solver:
    return Solver(mu=NEW_SOLVER, sigma=SOLVERS_DOUBT, player_id=player.pk if player else 0)


def _rate(solver: Skill, difficulty: Skill, solved: bool) -> None:
    sides = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in (solver, difficulty)]
    for skill, (after,) in zip(
        (solver, difficulty), _MODEL.rate(sides, ranks=[1 - solved, +solved]), strict=True
    ):
        skill.mu, skill.sigma = after.mu, after.sigma
