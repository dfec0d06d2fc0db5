from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from accounts.slugs import new_slug
from engine.rules import MAJLIS, Hand
from games.core.days import today
from games.models.fair import new_secret

from .drawing import DEALS, dealer_of, deck_of


class DealSet(models.Model):
    """A day's four deals, or a challenge's."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    day = models.DateField(null=True, unique=True)  # none for a challenge
    seed = models.CharField(max_length=64, default=new_secret)  # as secret as the cards
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return str(self.day or self.slug)

    def get_absolute_url(self) -> str:
        if self.day is None:
            return reverse("challenge", args=[self.slug])
        return reverse("daily") if self.day == today() else reverse("day", args=[self.day])

    @property
    def is_past(self) -> bool:
        return self.day is not None and self.day < today()


class Deal(models.Model):
    """Made when the first player starts the set."""

    deal_set = models.ForeignKey(DealSet, models.CASCADE, related_name="deals", db_index=False)
    number = models.PositiveSmallIntegerField()  # from 1
    draw = models.PositiveIntegerField()  # which of the seed's decks it is
    par = models.SmallIntegerField(null=True)  # the expert's margin in the player's seat, once worked out
    par_moves = models.TextField(default="")  # every move of that hand

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["deal_set", "number"], name="one_deal_a_number")]

    def __str__(self) -> str:
        return f"deal {self.number}"

    def dealt(self) -> Hand:
        return Hand.dealt(MAJLIS, dealer_of(self.number), deck_of(self.deal_set.seed, self.draw))


class Reply(models.Model):
    """The expert's move in one position. The first that is stored stands for everyone."""

    deal = models.ForeignKey(Deal, models.CASCADE, related_name="replies", db_index=False)
    after = models.CharField(max_length=400)  # the moves so far
    move = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "after"], name="one_reply_a_position")]

    def __str__(self) -> str:
        return f"reply {self.pk}"


class Entry(models.Model):
    """One player's go at a set."""

    slug = models.CharField(max_length=12, unique=True, default=new_slug)  # for its picture
    deal_set = models.ForeignKey(DealSet, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    counts = models.BooleanField(default=True)  # or else it is practice
    margins = models.JSONField(default=list)  # of each finished deal: our game points less theirs
    total = models.SmallIntegerField(default=0)
    is_listed = models.BooleanField(default=False)  # an account's finished result, so it is in the ranking
    started_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "deal_set"], condition=Q(counts=True), name="one_try")
        ]
        indexes = [
            models.Index(
                fields=["deal_set", "-total", "finished_at"], condition=Q(is_listed=True), name="ranking"
            )
        ]

    def __str__(self) -> str:
        return f"entry {self.pk}"

    @property
    def next_number(self) -> int:
        return min(len(self.margins) + 1, DEALS)


class DealMatch(models.Model):
    """Each deal is played as a match of one hand, so that no earlier score bears on it."""

    match = models.OneToOneField("games.Match", models.CASCADE, primary_key=True, related_name="of_set")
    deal = models.ForeignKey(Deal, models.CASCADE, related_name="+")
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="matches")

    def __str__(self) -> str:
        return f"match {self.pk}"


class Tally(models.Model):
    """How many counted entries had one margin, so that no page adds up a crowd."""

    WHOLE_SET = 0

    deal_set = models.ForeignKey(DealSet, models.CASCADE, related_name="tallies", db_index=False)
    number = models.PositiveSmallIntegerField()  # of the deal, or WHOLE_SET
    margin = models.SmallIntegerField()
    entries = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal_set", "number", "margin"], name="one_tally")]

    def __str__(self) -> str:
        return f"{self.entries} with {self.margin}"
