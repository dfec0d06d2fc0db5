"""The quick-match queue."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from accounts.slugs import new_slug


class Ticket(models.Model):
    """One player who is waiting. Partners share a party."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="ticket")
    party = models.CharField(max_length=12, default=new_slug, db_index=True)
    size = models.PositiveSmallIntegerField(default=1)  # 2 for a party with a partner, come or not
    preset = models.CharField(max_length=16)
    rating = models.IntegerField()
    queued_at = models.DateTimeField(default=timezone.now)  # in the future while a leaver is kept waiting
    seen_at = models.DateTimeField(default=timezone.now)  # when its page last asked for news
    in_background = models.BooleanField(default=False)  # its player is on another page, and must be asked
    offer = models.CharField(max_length=12, default="")  # shared by four who are being asked
    offered_at = models.DateTimeField(null=True)
    table = models.ForeignKey("games.Table", models.CASCADE, null=True, related_name="+")  # once matched

    def __str__(self) -> str:
        return self.party
