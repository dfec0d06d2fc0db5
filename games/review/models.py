"""What is kept about a finished match: its review, and which matches are second tries at its hands."""

from django.db import models
from django.utils import timezone


class Review(models.Model):
    """Made by the job `review`, once someone has asked for it."""

    match = models.OneToOneField("games.Match", models.CASCADE, related_name="review")
    asked_at = models.DateTimeField(default=timezone.now)
    percent = models.PositiveSmallIntegerField(default=0)
    findings = models.JSONField(default=list)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"review of {self.match}"


class Retry(models.Model):
    """Says where a practice match branched off from a real one."""

    match = models.OneToOneField("games.Match", models.CASCADE, related_name="retry")
    original = models.ForeignKey("games.Match", models.CASCADE, related_name="+")
    hand = models.PositiveSmallIntegerField()
    move = models.PositiveSmallIntegerField()  # how many of that hand's moves were kept
    seat = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"retry of {self.original}"
