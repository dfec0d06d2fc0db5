"""A group of friends, with one permanent link. Players know it as their majlis."""

from django.db import models
from django.urls import reverse

from accounts.models import Player
from accounts.names import MAX_CHARACTERS
from accounts.slugs import new_slug

GROUP_MODE = "group"


class Group(models.Model):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    name = models.CharField(max_length=MAX_CHARACTERS)
    # As its hosts last set them, for when its table is made anew.
    rules = models.JSONField()
    clock = models.PositiveSmallIntegerField()
    winners_stay = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.slug])


class Member(models.Model):
    """Anyone who has sat or waited at the group's table."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    waiting_since = models.DateTimeField(null=True)  # in line for the next match
    is_visitor = models.BooleanField(default=False)  # for this evening only, and with no permanent link
    is_host = models.BooleanField(default=False)  # may rename the group, delete it and remove members
    is_removed = models.BooleanField(default=False)  # kept out until a host lets them back; also a visitor
    #: The same person, before they moved their seat to another device. The standings join the two.
    same_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_member_a_player")]

    def __str__(self) -> str:
        return f"member {self.player_id}"


class GroupTable(models.Model):
    """The table of a group's evening."""

    table = models.OneToOneField("games.Table", models.CASCADE, primary_key=True, related_name="at_group")
    group = models.ForeignKey(Group, models.CASCADE, related_name="tables")

    def __str__(self) -> str:
        return f"table {self.pk} of group {self.group_id}"


class GroupMatch(models.Model):
    """A match that counts in a group's standings. It outlasts its table."""

    match = models.OneToOneField("games.Match", models.CASCADE, primary_key=True, related_name="at_group")
    group = models.ForeignKey(Group, models.CASCADE, related_name="matches")

    def __str__(self) -> str:
        return f"match {self.pk} of group {self.group_id}"
