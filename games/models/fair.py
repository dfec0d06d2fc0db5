"""What a match's decks follow from. See docs/fair.md."""

import secrets

from django.db import models
from django.utils import timezone


def new_secret() -> str:
    return secrets.token_hex(32)


class NextSecret(models.Model):
    """The secret of a table's next match. It is drawn when a page there asks to see the commitment."""

    table = models.OneToOneField("Table", models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=64, default=new_secret)

    def __str__(self) -> str:
        return f"next secret of table {self.pk}"


class Stage(models.TextChoices):
    COMMITTING = "committing"
    REVEALING = "revealing"
    DEALT = "dealt"


class Shuffle(models.Model):
    """A chain of keys, and the players' randomness to mix with it. A match with none has no proof."""

    match = models.ForeignKey("Match", models.CASCADE, related_name="shuffles", db_index=False)
    first_hand = models.PositiveSmallIntegerField()
    cut_after = models.PositiveSmallIntegerField(null=True)  # the hand in play when a backup was restored
    secret = models.CharField(max_length=64, default=new_secret)  # the chain's last key
    contributions = models.JSONField()  # [seat, commitment, randomness] for each person
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.COMMITTING)
    since = models.DateTimeField(default=timezone.now)  # when the stage began

    class Meta:
        ordering = ["first_hand"]
        constraints = [models.UniqueConstraint(fields=["match", "first_hand"], name="one_shuffle_a_hand")]

    def __str__(self) -> str:
        return f"shuffle from hand {self.first_hand}"
