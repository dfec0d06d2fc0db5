"""A group of friends, with one permanent link. Players know it as their majlis."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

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
    planned_at = models.DateTimeField(null=True)  # the evening that a member has proposed
    called_at = models.DateTimeField(null=True)  # when a member last said "We're playing now"
    recounts = models.PositiveIntegerField(default=0)  # rises when its past results change hands
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.slug])


class Member(models.Model):
    """Anyone who has sat or waited at one of the group's tables, or has answered its plan."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    waiting_since = models.DateTimeField(null=True)  # in line for the next match
    #: The one table at which a visitor waits.
    waiting_at = models.ForeignKey("games.Table", models.SET_NULL, null=True, related_name="+")
    wants = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")  # as a partner in line
    is_coming = models.BooleanField(null=True)  # to the planned evening
    seen_at = models.DateTimeField(null=True)  # when they last answered a call or a reminder
    is_visitor = models.BooleanField(default=False)  # for this evening only, and with no permanent link
    is_host = models.BooleanField(default=False)  # may rename the group, delete it and remove members
    is_removed = models.BooleanField(default=False)  # kept out until a host lets them back; also a visitor
    #: The same person's first entry, as on another device. The standings join the two.
    same_as = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    claims = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")  # until a host agrees

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="one_member_a_player")]

    def __str__(self) -> str:
        return f"member {self.player_id}"

    def entries(self) -> "models.QuerySet[Member]":
        """All of this person's."""
        first = self.same_as_id or self.pk
        return Member.objects.filter(models.Q(pk=first) | models.Q(same_as=first))


class GroupTable(models.Model):
    """A table of a group's evening. The first outlasts the evening, and the others do not."""

    table = models.OneToOneField("games.Table", models.CASCADE, primary_key=True, related_name="at_group")
    group = models.ForeignKey(Group, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField(default=1)
    draw = models.JSONField(null=True)  # of partners, while its cards are being turned

    def __str__(self) -> str:
        return f"table {self.pk} of group {self.group_id}"


class GroupMatch(models.Model):
    """A match that counts in a group's standings. It outlasts its table."""

    match = models.OneToOneField("games.Match", models.CASCADE, primary_key=True, related_name="at_group")
    group = models.ForeignKey(Group, models.CASCADE, related_name="matches")
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["group", "played_at"], name="group_matches_in_order")]

    def __str__(self) -> str:
        return f"match {self.pk} of group {self.group_id}"


class Season(models.Model):
    """A fresh start of the standings. The first season has no row."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    started_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"a season of group {self.group_id}"
