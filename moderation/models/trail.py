"""The audit trail. Django's own log would go with a moderator's account, and keep a deleted player's name."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player, User


class Act(models.TextChoices):
    DISMISS = "dismiss", pgettext_lazy("done", "Dismissed")
    WARN = "warn", pgettext_lazy("done", "Warned")
    RENAME = "rename", pgettext_lazy("done", "Renamed")
    MUTE = "mute", pgettext_lazy("done", "Muted")
    BAN = "ban", pgettext_lazy("done", "Banned")
    LIFT = "lift", pgettext_lazy("done", "Lifted")
    CLOSE = "close", pgettext_lazy("done", "Table closed")
    POST = "post", pgettext_lazy("done", "Notice posted")
    END = "end", pgettext_lazy("done", "Notice ended")
    ADD = "add", pgettext_lazy("done", "Added")
    CHANGE = "change", pgettext_lazy("done", "Changed")
    DELETE = "delete", pgettext_lazy("done", "Deleted")


class Entry(models.Model):
    """Whatever is about a player is a link and not a copy, so that it goes when they delete their data."""

    moderator = models.CharField(max_length=254)  # their email at the time, until their account is deleted
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    act = models.CharField(max_length=8, choices=Act)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    report = models.ForeignKey("Report", models.SET_NULL, null=True, related_name="entries")
    sanction = models.ForeignKey("Sanction", models.SET_NULL, null=True, related_name="entries")
    match = models.ForeignKey("games.Match", models.SET_NULL, null=True, related_name="+")
    majlis = models.ForeignKey("groups.Group", models.SET_NULL, null=True, related_name="+")
    detail = models.TextField(blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ["view"]
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit trail")

    def __str__(self) -> str:
        return self.get_act_display()

    @classmethod
    def note(cls, moderator: object, act: str, **about: object) -> None:
        account = moderator if isinstance(moderator, User) else None
        cls.objects.create(moderator=str(moderator), account=account, act=act, **about)
