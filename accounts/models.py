from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _

from .names import AVATARS, MAX_CHARACTERS


class User(AbstractUser):
    """A sign-in. It is our own model because Django cannot swap this one later."""


class Player(models.Model):
    """Whoever sits at a table. A guest is a Player from the first tap."""

    name = models.CharField(_("name"), max_length=MAX_CHARACTERS)
    avatar = models.CharField(_("avatar"), max_length=16, choices=AVATARS)
    #: The rules, clock and speed last chosen, which the player's next table starts with.
    preferences = models.JSONField(_("preferences"), default=dict, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name
