"""The log is the truth: a match is its rules, its people, each hand's deck, and the moves."""

from django.db import models
from django.utils import timezone

from accounts.models import Player
from accounts.slugs import new_slug


class Match(models.Model):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    table = models.ForeignKey("Table", models.SET_NULL, null=True, related_name="matches")
    mode = models.CharField(max_length=32)  # see `games.core.modes`
    rules = models.JSONField()  # in full, so that no later change to a preset alters this match
    score_0 = models.PositiveIntegerField(default=0)
    score_1 = models.PositiveIntegerField(default=0)
    winner = models.PositiveSmallIntegerField(null=True)  # none in a finished match that was abandoned
    conceded = models.BooleanField(default=False)
    public = models.BooleanField(default=False)
    matchmade = models.BooleanField(default=False)  # the site chose its players
    rated = models.BooleanField(default=False)
    #: The weakest that the opponents' bots have been. Empty once a hint is taken, and in released matches.
    earned_level = models.CharField(max_length=8, default="", db_default="")
    counted = models.BooleanField(default=False)  # the stats have dealt with it
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["finished_at"], condition=models.Q(counted=False), name="uncounted")]

    def __str__(self) -> str:
        return self.slug


class Participant(models.Model):
    """A person who played a seat in a match. A seat with none was a bot's from the start."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="participants")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="participations")
    first_seq = models.PositiveIntegerField(default=0)  # above 0 for someone who took over a seat
    left_at_seq = models.PositiveIntegerField(null=True)  # set if they gave it up before the end
    chose_partner = models.BooleanField(default=False)  # among strangers, the two came together

    class Meta:
        ordering = ["seat", "pk"]

    def __str__(self) -> str:
        return f"seat {self.seat}"

    def held_at(self, seq: int) -> bool:
        return self.first_seq <= seq and (self.left_at_seq is None or seq < self.left_at_seq)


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
    CLOSE = "close"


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
