"""What processes share so that each piece of work is done once."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

MOST_ATTEMPTS = 3


class Job(models.Model):
    """Work that is still to be done. See `games.core.jobs`."""

    name = models.CharField(_("name"), max_length=64)
    arguments = models.TextField(_("arguments"))  # a JSON list, as text so that it can be unique
    run_at = models.DateTimeField(_("due"), default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    held_until = models.DateTimeField(default=timezone.now)  # in the future while a process is running it
    error = models.CharField(_("last error"), max_length=255, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "arguments"], name="one_job_a_call")]
        default_permissions = ["view", "delete"]
        verbose_name = _("job")
        verbose_name_plural = _("Background jobs")

    def __str__(self) -> str:
        return f"{self.name}({self.arguments[1:-1]})"

    @property
    def has_failed(self) -> bool:
        return self.attempts >= MOST_ATTEMPTS and self.held_until <= timezone.now()


class Uptime(models.Model):
    """One row, which tells the site's downtime from a player's absence."""

    since = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"up since {self.since}"
