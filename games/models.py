"""The log is the truth: a match is its rules, each hand's deck, and the moves."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player


def new_slug() -> str:
    """An address that cannot be guessed, without letters that look alike."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))


class Table(models.Model):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    code = models.CharField(max_length=6, unique=True, null=True)  # six digits; none when playing alone
    host = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    rules = models.JSONField()  # for the next match
    clock = models.PositiveSmallIntegerField()  # seconds a turn; 0 for none
    speed = models.CharField(max_length=8)  # when alone against bots
    match = models.ForeignKey("Match", models.SET_NULL, null=True, related_name="+")  # none while waiting
    paused_at = models.DateTimeField(null=True)
    resumed_at = models.DateTimeField(null=True)
    version = models.PositiveIntegerField(default=0)  # rises with every change but a move
    created_at = models.DateTimeField(auto_now_add=True)
    changed_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])


class Seat(models.Model):
    """Once a match has started, a bot plays every seat that has no player."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    open = models.BooleanField(default=True)  # anyone with the link may sit here
    covered = models.BooleanField(default=False)  # a bot plays until the player is back
    votes = models.JSONField(default=list)
    #: Players who left this seat during the match. They have seen its cards, so may take no other.
    past_players = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"


class Match(models.Model):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="matches")
    rules = models.JSONField()  # in full, so that no later change to a preset alters this match
    score_0 = models.PositiveIntegerField(default=0)
    score_1 = models.PositiveIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True)
    conceded = models.BooleanField(default=False)
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.slug


class Hand(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="hands")
    number = models.PositiveSmallIntegerField()  # from 1
    dealer = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=95)  # secret while the hand is in play
    first_seq = models.PositiveIntegerField()  # how many moves the match had when this was dealt
    result = models.JSONField(null=True)
    dealt_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_hand_a_number")]

    def __str__(self) -> str:
        return f"hand {self.number}"


class MadeBy(models.TextChoices):
    PERSON = "person"
    CLOCK = "clock"
    BOT = "bot"
    SAWA = "sawa"
    LAST_CARD = "last card"


class Move(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    hand = models.ForeignKey(Hand, models.CASCADE, related_name="moves")
    seq = models.PositiveIntegerField()  # how many moves of the match came before
    seat = models.PositiveSmallIntegerField()
    token = models.CharField(max_length=16)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # who held the seat
    made_by = models.CharField(max_length=10, choices=MadeBy)
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["seq"]
        # This settles every race: a double tap, two tabs, a timer against a tap, two servers.
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_move_a_seq")]

    def __str__(self) -> str:
        return f"move {self.seq}"
