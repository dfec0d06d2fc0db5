"""A score sheet (النشرة) for an evening with real cards."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.slugs import new_slug
from games.groups.models import Group


class Sheet(models.Model):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    key = models.CharField(max_length=12, default=new_slug)  # in the link that lets someone else write
    keeper = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="sheets")
    writers = models.ManyToManyField(Player, related_name="sheets_shared")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="sheets")
    rules = models.JSONField()
    names = models.JSONField(default=list)  # the two sides', if they have any
    first_dealer = models.PositiveSmallIntegerField(default=0)  # seat 0 is the keeper's
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.slug])


class SheetMatch(models.Model):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="matches")
    winner = models.PositiveSmallIntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"match {self.pk} of sheet {self.sheet_id}"


class Chair(models.Model):
    """Who sat where, for a group's standings."""

    match = models.ForeignKey(SheetMatch, models.CASCADE, related_name="chairs")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="chairs")

    def __str__(self) -> str:
        return f"seat {self.seat}"


class Line(models.Model):
    """One hand."""

    match = models.ForeignKey(SheetMatch, models.CASCADE, related_name="lines")
    key = models.CharField(max_length=32)  # from the phone, which may send it again
    us = models.PositiveSmallIntegerField()
    them = models.PositiveSmallIntegerField()
    result = models.JSONField(null=True)  # if the engine worked it out
    is_undone = models.BooleanField(default=False)  # it stays, or a repeat would bring it back

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.us}-{self.them}"
