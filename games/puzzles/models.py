from django.db import models

from accounts.models import Player


class Skill(models.Model):
    """A rating, and how unsure it is."""

    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        abstract = True

    @property
    def points(self) -> int:
        return round(self.mu)


class Solver(Skill):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="solver")

    def __str__(self) -> str:
        return f"solver {self.pk}"


class Difficulty(Skill):
    """Of a puzzle that has been tried. The others have the collection's first guess."""

    puzzle = models.CharField(max_length=10, primary_key=True)

    def __str__(self) -> str:
        return self.puzzle


class Attempt(models.Model):
    """A player's first card in a puzzle, which is the only one that counts."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    puzzle = models.CharField(max_length=10)
    card = models.CharField(max_length=2)
    solved = models.BooleanField()
    change = models.SmallIntegerField()  # in the player's rating
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt_a_puzzle")]

    def __str__(self) -> str:
        return f"{self.card} in {self.puzzle}"
