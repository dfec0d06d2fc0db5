from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .names import AVATARS, MAX_CHARACTERS
from .slugs import new_slug


class User(AbstractUser):
    """A sign-in. It is our own model because Django cannot swap this one later."""


class Player(models.Model):
    """Whoever sits at a table. A guest is a Player from the first tap."""

    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="player")
    slug = models.CharField(max_length=12, unique=True, default=new_slug)  # the profile's address
    name = models.CharField(_("name"), max_length=MAX_CHARACTERS)
    avatar = models.CharField(_("avatar"), max_length=16, choices=AVATARS)
    #: The rules, clock and speed last chosen, which the player's next table starts with.
    preferences = models.JSONField(_("preferences"), default=dict, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    seen_at = models.DateTimeField(default=timezone.now)  # to within a day; unused guests expire by it

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name
