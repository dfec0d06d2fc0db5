"""Tables and their seats. They expire; their matches stay."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.slugs import new_slug

KNOCK_LASTS = timedelta(minutes=5)


class Table(models.Model):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    code = models.CharField(
        max_length=6, unique=True, null=True, blank=True
    )  # six digits; none when playing alone
    mode = models.CharField(max_length=32)  # of its match, or of the one that it waits for
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    rules = models.JSONField()  # for the next match
    clock = models.PositiveSmallIntegerField()  # seconds a turn; 0 for none
    speed = models.CharField(max_length=8)  # when alone against bots
    level = models.CharField(max_length=8, default="normal")  # of the bots that have no person as partner
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="+")  # none while waiting
    paused_at = models.DateTimeField(null=True)
    resumed_at = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(default=0)  # rises with every change but a move
    public = models.BooleanField(default=False)  # listed in the lobby
    was_public = models.BooleanField(default=False)  # so strangers may have its link, whatever it is now
    watchable = models.BooleanField(default=True)
    allows_newcomers = models.BooleanField(default=True)  # in a bot's seat, once the match has begun
    barred = models.ManyToManyField(Player, related_name="barred_from")  # whom the host has removed
    knocked_at = models.DateTimeField(null=True)  # spares most tables a query for their knocks
    restored_at = models.DateTimeField(null=True)  # from a backup, so its pages may remember what never was
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)
    #: When one of its people was last here, to within `attendance.EVERY`.
    active_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.slug

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.was_public |= self.public
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])

    def open_knocks(self) -> "models.QuerySet[Knock]":
        since = timezone.now() - KNOCK_LASTS
        knocks = self.knocks.filter(allowed=None, asked_at__gt=since)
        return knocks if self.knocked_at and self.knocked_at > since else knocks.none()


class Seat(models.Model):
    """Once a match has started, a bot plays every seat that has no player."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    #: Waits for the hand in play to end, so as to sit here without having seen it.
    newcomer = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="next_seats")
    vacated = models.BooleanField(default=False)  # its player has left, in this match or at its end
    covered = models.BooleanField(
        default=False
    )  # the table does not wait for its player, until they are back
    votes = models.JSONField(default=list)
    voted_at = models.DateTimeField(null=True)
    picking_until = models.DateTimeField(null=True)  # the table waits while they pick a card for Qayd
    picking_spent = models.FloatField(default=0)  # seconds of that, in this hand
    #: Players who left this seat during the match. They have seen its cards, so may take no other.
    past_players = models.ManyToManyField(Player, related_name="past_seats")
    taken_at = models.DateTimeField(default=timezone.now)  # a change of seats keeps it

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"


class Knock(models.Model):
    """Someone who has only the code of a private match asks to be let in."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="knocks", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="knocks")
    allowed = models.BooleanField(null=True)  # none until someone at the table answers
    asked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["asked_at"]
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="one_knock_a_player")]

    def __str__(self) -> str:
        return f"knock of {self.player_id}"
