from datetime import UTC, datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import MAX_CHARACTERS

from .reports import Offence, Report
from .trail import Act

FOR_GOOD = datetime(3000, 1, 1, tzinfo=UTC)

_HEADLINES = {
    Act.WARN: _("A moderator has warned you"),
    Act.RENAME: _("A moderator has changed and locked your name"),
    Act.MUTE: _("A moderator has muted your chat and your voice"),
    Act.BAN: _("A moderator has banned you from playing"),
}


class Sanction(models.Model):
    """A warning, a new name, a mute or a ban. The player is shown it, but not who gave it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="sanctions")
    kind = models.CharField(max_length=8, choices=Act)
    offence = models.CharField(max_length=8, choices=Offence)
    words = models.TextField(blank=True)  # the moderator's own
    until = models.DateTimeField(null=True)  # none for a warning
    old_name = models.CharField(max_length=MAX_CHARACTERS, blank=True)
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="sanctions")
    given_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True)
    lifted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def stands(self) -> bool:
        """Neither lifted nor run out. A warning stands until it is lifted."""
        return self.lifted_at is None and (self.until is None or self.until > timezone.now())

    @property
    def headline(self) -> str:
        return str(_HEADLINES[Act(self.kind)])

    @property
    def is_for_good(self) -> bool:
        return self.until == FOR_GOOD

    @property
    def term(self) -> str:
        """In plain text, and so in no time zone."""
        if self.until is None or self.is_for_good:
            return gettext("For good") if self.until else ""
        return gettext("Time left: %(length)s") % {"length": timeuntil(self.until + timedelta(seconds=30))}
