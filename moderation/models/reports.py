"""What players tell the moderators, with the chat that it is about."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import MAX_CHARACTERS
from games.chat.phrases import PHRASES
from games.models import Match, Table

from .trail import Act


class Offence(models.TextChoices):
    """A reason that everyone reads in their own language."""

    CHAT = "chat", _("Abuse in chat")
    VOICE = "voice", _("Abuse by voice")
    NAME = "name", _("An offensive name")
    CHEATING = "cheating", _("Cheating")
    SPOILING = "spoiling", _("Spoiling the game")
    OTHER = "other", _("Something else")


class Report(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    name = models.CharField(max_length=MAX_CHARACTERS)  # the player's, when it was filed
    reporter = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reports_filed")
    offence = models.CharField(max_length=8, choices=Offence)
    note = models.TextField(blank=True)
    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="reports")
    filed_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=8, choices=Act, blank=True, db_index=True)  # blank while open

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return _("Report %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("admin:moderation_report_change", args=[self.pk])


class Line(models.Model):
    """A report's own copy of a message, which outlives the chat."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="lines")
    message = models.BigIntegerField()  # the id that it had
    #: None, and with no words, once its speaker has deleted their data. The gap is still shown.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="reported_lines")
    phrase = models.CharField(max_length=16, blank=True)
    text = models.TextField(blank=True)
    said_at = models.DateTimeField()

    class Meta:
        ordering = ["message"]
        constraints = [models.UniqueConstraint(fields=["report", "message"], name="one_line_a_message")]

    def __str__(self) -> str:
        return self.text or str(PHRASES.get(self.phrase, self.phrase))
