from django.db import models
from django.utils import timezone

from accounts.models import Player


class Request(models.Model):
    """One player wants another as a friend. Two who have each asked are friends, so accepting is asking."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="friend_requests", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="asked_by")
    is_declined = models.BooleanField(default=False)  # which its player is not told

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_request_a_pair")]

    def __str__(self) -> str:
        return f"{self.player_id} asks {self.other_id}"


class Hidden(models.Model):
    """A player who always looks offline."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="hidden")

    def __str__(self) -> str:
        return f"hidden {self.pk}"


class Invitation(models.Model):
    """To a table, or with none to the inviter's party in the quick-match queue."""

    inviter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="invitations", db_index=False)
    table = models.ForeignKey("games.Table", models.CASCADE, null=True, related_name="+")
    party = models.CharField(max_length=12, default="")
    sent_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "inviter"], name="one_invitation_a_pair")]

    def __str__(self) -> str:
        return f"invitation {self.pk}"
