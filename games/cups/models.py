"""A cup (بطولة): pairs meet in ties, each of one match or of several."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import MAX_CHARACTERS
from accounts.slugs import new_slug
from engine.rules import Seat
from games.groups.models import Group
from games.models import Match, Table
from games.scorekeeper.models import Sheet

CUP_MODE = "cup"
MOST_PAIRS = 64


class Stage(models.TextChoices):
    OPEN = "open", _("Open for entries")
    RUNNING = "running", _("Under way")
    OVER = "over", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Cup(models.Model):
    slug = models.CharField(max_length=12, unique=True, default=new_slug)
    name = models.CharField(max_length=MAX_CHARACTERS, blank=True)
    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="cups")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="cups")
    rules = models.JSONField()
    clock = models.PositiveSmallIntegerField(default=30)
    public = models.BooleanField(default=False)
    best_of = models.PositiveSmallIntegerField(default=1)
    final_best_of = models.PositiveSmallIntegerField(default=1)  # if that is more
    pool_size = models.PositiveSmallIntegerField(default=0)  # 0 for a plain knockout
    third_place = models.BooleanField(default=False)
    allows_bots = models.BooleanField(default=True)
    real_cards = models.BooleanField(default=False)
    is_nightly = models.BooleanField(default=False)  # the site's own
    starts_at = models.DateTimeField(null=True)  # or else by hand
    round_times = models.JSONField(default=dict)  # by round, the timestamp before which it is not called

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN, db_index=True)
    held_at = models.DateTimeField(null=True)
    champion = models.ForeignKey("Pair", models.SET_NULL, null=True, related_name="+")
    changed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name or str(_("Tonight's cup") if self.is_nightly else _("A Baloot cup"))

    def get_absolute_url(self) -> str:
        return reverse("cup", args=[self.slug])

    @property
    def is_live(self) -> bool:
        return self.stage in (Stage.OPEN, Stage.RUNNING)


class Pair(models.Model):
    """The computer plays in any place that has no entrant."""

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="pairs")
    slug = models.CharField(max_length=12, unique=True, default=new_slug)  # in the link to a partner
    name = models.CharField(max_length=MAX_CHARACTERS, blank=True)  # typed, in a cup with real cards
    drawn = models.PositiveSmallIntegerField(default=0)  # its place in the draw
    pool = models.PositiveSmallIntegerField(null=True)
    is_bots = models.BooleanField(default=False)
    is_withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["drawn", "pk"]

    def __str__(self) -> str:
        return f"pair {self.pk}"


class Entrant(models.Model):
    """One with no pair is paired at the draw, and after it is a reserve."""

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.CASCADE, related_name="cup_entries")
    pair = models.ForeignKey(Pair, models.SET_NULL, null=True, related_name="entrants")
    place = models.PositiveSmallIntegerField(default=0)  # 0 or 1

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["cup", "player"], name="one_entrant_a_player")]

    def __str__(self) -> str:
        return f"entrant {self.player_id}"


class State(models.TextChoices):
    WAITING = "waiting", ""
    CALLED = "called", _("Called to the table")
    PLAYING = "playing", _("Playing now")
    PLAYED = "played", ""
    BYE = "bye", _("A bye")
    WALKOVER = "walkover", _("A walkover")
    AWARDED = "awarded", _("Awarded by the organiser")
    LOT = "lot", _("Decided by lot")
    VOID = "void", _("Not played")


AT_A_TABLE = (State.CALLED, State.PLAYING)


class Tie(models.Model):
    """Tie N of a knockout round is between the winners of ties 2N and 2N + 1 of the round before."""

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="ties")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    pool = models.PositiveSmallIntegerField(null=True)
    is_third = models.BooleanField(default=False)  # for third place, in the final's round
    best_of = models.PositiveSmallIntegerField(default=1)
    pair_0 = models.ForeignKey(Pair, models.CASCADE, null=True, related_name="+")
    pair_1 = models.ForeignKey(Pair, models.CASCADE, null=True, related_name="+")

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    winner = models.PositiveSmallIntegerField(null=True)  # a team
    wins = models.JSONField(default=list)  # the winning team of each of its matches
    deadline = models.DateTimeField(null=True)  # for checking in, or for coming from another cup
    checked_in = models.JSONField(default=list)  # seats
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="tie")
    sheet = models.OneToOneField(Sheet, models.SET_NULL, null=True, related_name="tie")

    class Meta:
        ordering = ["round", "pool", "number"]

    def __str__(self) -> str:
        return f"tie {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("tie", args=[self.cup.slug, self.pk])

    @property
    def sides(self) -> tuple[int | None, int | None]:
        return self.pair_0_id, self.pair_1_id

    @property
    def is_decided(self) -> bool:
        return self.state not in (State.WAITING, *AT_A_TABLE)

    @property
    def winner_id(self) -> int | None:
        return None if self.winner is None else self.sides[self.winner]

    @property
    def loser_id(self) -> int | None:
        return None if self.winner is None else self.sides[1 - self.winner]

    def seat_of(self, entrant: Entrant) -> Seat:
        return self.sides.index(entrant.pair_id) + 2 * entrant.place


class TieMatch(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="in_cup")
    tie = models.ForeignKey(Tie, models.CASCADE, related_name="matches")

    def __str__(self) -> str:
        return f"match {self.pk} of tie {self.tie_id}"


class Deed(models.TextChoices):
    HELD = "held", _("Everything is held")
    RESUMED = "resumed", _("Play goes on")
    TIMED = "timed", _("A round's time was changed")
    EXTENDED = "extended", _("More time was given")
    AWARDED = "awarded", _("A result was awarded")
    REPLACED = "replaced", _("A player was replaced")
    REMOVED = "removed", _("An entry was removed")
    CANCELLED = "cancelled", _("The cup was cancelled")
    CLOSED = "closed", _("A moderator closed the cup")


class Act(models.Model):
    """Something that the organiser did, which everyone is shown."""

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="acts")
    deed = models.CharField(max_length=10, choices=Deed)
    pair = models.ForeignKey(Pair, models.SET_NULL, null=True, related_name="+")
    round = models.PositiveSmallIntegerField(null=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.get_deed_display()
