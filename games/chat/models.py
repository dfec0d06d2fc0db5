from django.db import models
from django.utils import timezone

from accounts.models import Player

from .phrases import PHRASES


class Message(models.Model):
    """What a player said at a table: a quick phrase, or their own text."""

    table = models.ForeignKey("games.Table", models.SET_NULL, null=True, related_name="messages")
    match = models.ForeignKey("games.Match", models.SET_NULL, null=True, related_name="messages")
    player = models.ForeignKey(Player, models.CASCADE, related_name="messages")
    phrase = models.CharField(max_length=16, blank=True)  # a key of `games.chat.phrases.PHRASES`
    text = models.TextField(blank=True)
    heard_by = models.JSONField(default=list)  # the ids of the players who could read it
    said_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.text or str(PHRASES.get(self.phrase, self.phrase))
