from django.contrib.sessions.models import Session
from django.db import models

from accounts.models import Player


class Subscription(models.Model):
    """One browser's. It goes with its session, and so with a sign-out here or from another device."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="subscriptions")
    endpoint = models.CharField(max_length=1000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    language = models.CharField(max_length=8)

    def __str__(self) -> str:
        return f"a subscription of player {self.player_id}"


class Preference(models.Model):
    """Whether a player wants one kind. With no row, the kind's own default holds."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_preferences", db_index=False)
    kind = models.CharField(max_length=16)
    is_on = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind"], name="one_preference_a_kind")]

    def __str__(self) -> str:
        return self.kind
