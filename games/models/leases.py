from django.db import models
from django.utils import timezone


class Lease(models.Model):
    """Work that one process at a time may do."""

    name = models.CharField(max_length=16, primary_key=True)
    taken_at = models.DateTimeField(default=timezone.now)
    #: Since when it has been taken with no gap, which tells the site's downtime from a player's absence.
    unbroken_since = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
