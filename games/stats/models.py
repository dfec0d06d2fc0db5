"""Figures counted from the log. `rebuild_stats` makes all of them anew, except the settlements."""

from django.db import models

from accounts.models import Player

#: Rated matches before a player is on the leaderboard.
PLACING_MATCHES = 5


class Settlement(models.Model):
    """That a match was counted, with what the log could not tell a rebuild.

    Its key is the order in which each player's matches were counted. `skills` is each seat's (mu, sigma)
    before a rated match, with no name, and stands in for a player who has since been deleted.
    """

    match = models.OneToOneField("games.Match", models.CASCADE, related_name="settlement")
    skills = models.JSONField(default=list)
    # The terms on which it was first counted, which a rebuild keeps.
    weight = models.FloatField(default=1)  # in the ratings
    forgives_breaks = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"settlement {self.pk}"


class Outcome(models.TextChoices):
    WON = "won"
    LOST = "lost"
    LEFT = "left"  # a loss, whichever team won
    EXCUSED = "excused"  # lost after the partner left, which counts for nothing
    ABANDONED = "abandoned"  # nor does this


#: The outcomes that count as a match played.
DECIDED = (Outcome.WON, Outcome.LOST, Outcome.LEFT)


class PlayerResult(models.Model):
    """How one player did in one match: a row of their history."""

    settlement = models.ForeignKey(Settlement, models.CASCADE, related_name="results", db_index=False)
    participant = models.OneToOneField("games.Participant", models.CASCADE, related_name="result")
    # The participant's, as they were read: a merge may join two stints into one.
    first_seq = models.PositiveIntegerField(default=0)
    left_at_seq = models.PositiveIntegerField(null=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    partner = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    against_bots = models.BooleanField()
    outcome = models.CharField(max_length=10, choices=Outcome)
    feats = models.JSONField(default=dict)  # how many of each buy, Kaboot and project
    walked_out_at = models.DateTimeField(null=True)  # on people met by quick match
    rating_change = models.IntegerField(null=True)  # in points; none unless it counted in a rated match

    class Meta:
        constraints = [models.UniqueConstraint(fields=["settlement", "player"], name="one_showing_a_match")]
        indexes = [
            models.Index(fields=["player", "against_bots", "settlement"], name="history"),
            models.Index(
                fields=["player", "settlement"],
                condition=models.Q(rating_change__isnull=False),
                name="rating_chart",
            ),
            models.Index(
                fields=["player", "walked_out_at"],
                condition=models.Q(walked_out_at__isnull=False),
                name="walkouts",
            ),
        ]

    def __str__(self) -> str:
        return self.outcome


class Tally(models.Model):
    """A running count of one player's matches, either against people or against bots."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    against_bots = models.BooleanField()
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    def add(self, result: PlayerResult) -> None:
        self.matches += result.outcome in DECIDED
        self.wins += result.outcome == Outcome.WON


class Career(Tally):
    KEY = ("player_id", "against_bots")

    streak = models.PositiveIntegerField(default=0)  # wins since the last loss
    best_streak = models.PositiveIntegerField(default=0)
    feats = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "against_bots"], name="one_career_a_kind")]

    def __str__(self) -> str:
        return f"career of {self.player_id}"

    def add(self, result: PlayerResult) -> None:
        super().add(result)
        if result.outcome in DECIDED:
            self.streak = self.streak + 1 if result.outcome == Outcome.WON else 0
            self.best_streak = max(self.best_streak, self.streak)
        for feat, times in result.feats.items():
            self.feats[feat] = self.feats.get(feat, 0) + times


class Partnership(Tally):
    KEY = ("player_id", "against_bots", "partner_id")

    partner = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "against_bots", "partner"], name="one_partnership")
        ]
        indexes = [
            models.Index(
                fields=["player", "against_bots", "-wins", "matches", "partner"], name="best_partners"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} with {self.partner_id}"


class Rating(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()  # mu, on the scale that players see
    matches = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["-points", "player"],
                condition=models.Q(matches__gte=PLACING_MATCHES),
                name="leaderboard",
            )
        ]

    def __str__(self) -> str:
        return str(self.points)
