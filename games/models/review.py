"""What is kept about a finished match: its review, and which matches are second tries at its hands."""

from django.db import models
from django.utils import timezone


class Review(models.Model):
    """A place in the queue until it has its findings. See `games.review.queue`."""

    match = models.OneToOneField("Match", models.CASCADE, related_name="review")
    asked_at = models.DateTimeField(default=timezone.now)
    claims = models.PositiveSmallIntegerField(default=0)  # how often a process has taken it up
    held_until = models.DateTimeField(default=timezone.now)  # by the process that took it up last
    percent = models.PositiveSmallIntegerField(default=0)
    findings = models.JSONField(default=list)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["asked_at"], condition=models.Q(finished_at=None), name="unreviewed")]

    def __str__(self) -> str:
        return f"review of {self.match}"


class Retry(models.Model):
    """Says where a practice match branched off from a real one."""

    match = models.OneToOneField("Match", models.CASCADE, related_name="retry")
    original = models.ForeignKey("Match", models.CASCADE, related_name="+")
    hand = models.PositiveSmallIntegerField()
    move = models.PositiveSmallIntegerField()  # how many of that hand's moves were kept
    seat = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"retry of {self.original}"
