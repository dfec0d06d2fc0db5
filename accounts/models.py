from datetime import datetime
from typing import Any, ClassVar

from django.apps import apps
from django.contrib.auth.models import AbstractUser, UserManager
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .names import AVATARS, MAX_CHARACTERS
from .signals import identity_changed
from .slugs import new_slug


class Users(UserManager["User"]):
    use_in_migrations = False

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        """An account that has the email is promoted. Its ways in end, since a stranger may have made it."""
        holders = self.filter(email=email.lower()) if email else self.none()
        user = holders.order_by(models.F("emailaddress__verified").desc(nulls_last=True), "pk").first()
        if user is None:
            return super().create_superuser(username, email, password, **fields)
        user.username, user.is_active, user.is_staff, user.is_superuser = username, True, True, True
        user.set_password(password)
        user.save()
        apps.get_model("socialaccount.SocialAccount").objects.filter(user=user).delete()
        return user


class User(AbstractUser):
    """A sign-in. It is our own model because Django cannot swap this one later.

    People sign in by email. The username is random, except for a superuser's, and is shown nowhere.
    """

    objects: ClassVar[Users] = Users()

    def __str__(self) -> str:
        return self.email or self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()  # as allauth looks it up, even if `createsuperuser` stored it
        super().save(*args, **kwargs)

    def check_not_last_superuser(self) -> None:
        superusers = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
        if list(superusers.values_list("pk", flat=True)[:2]) == [self.pk]:
            raise ValidationError(_("This is the site's only superuser. Make someone else one first."))


class Player(models.Model):
    """Whoever sits at a table. A guest is a Player from the first tap."""

    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="player")
    slug = models.CharField(max_length=12, unique=True, default=new_slug)  # the profile's address
    name = models.CharField(_("name"), max_length=MAX_CHARACTERS)
    named = models.BooleanField(default=False)  # the name was typed, not given
    avatar = models.CharField(_("avatar"), max_length=16, choices=AVATARS)
    #: The rules, clock and speed last chosen, which the player's next table starts with.
    preferences = models.JSONField(_("preferences"), default=dict, blank=True)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    seen_at = models.DateTimeField(default=timezone.now)  # to within a day; unused guests expire by it
    # What the moderators' sanctions come to, kept here so that no page or socket needs a query for it.
    muted_until = models.DateTimeField(null=True, blank=True)  # no chat and no voice
    banned_until = models.DateTimeField(null=True, blank=True)
    name_locked_until = models.DateTimeField(null=True, blank=True)
    has_unread_sanction = models.BooleanField(default=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def __str__(self) -> str:
        return self.name

    @property
    def is_muted(self) -> bool:
        return _lasts(self.muted_until)

    @property
    def is_banned(self) -> bool:
        return _lasts(self.banned_until)

    @property
    def is_name_locked(self) -> bool:
        return _lasts(self.name_locked_until)

    def has_history(self) -> bool:
        """Whether any app keeps a row about this player."""
        return any(
            relation.field.model._base_manager.filter(**{relation.field.name: self}).exists()
            for relation in self._meta.get_fields(include_hidden=True)
            if isinstance(relation, models.ForeignObjectRel)
        )

    def check_free_to_take(self, name: str) -> None:
        if self.is_name_locked and name != self.name:
            raise ValidationError(_("A moderator has locked your name. Your account page says until when."))
        if self.is_muted and name != self.name:
            raise ValidationError(_("You cannot choose a name while you are muted."))

    def rename(self, name: str, avatar: str = "") -> None:
        self.named |= name != self.name
        self.name, self.avatar = name, avatar or self.avatar
        self.save(update_fields=["name", "named", "avatar"])
        identity_changed.send(None, player=self)


def _lasts(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


class Ignore(models.Model):
    """One player hears nothing from another, who is not told."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="ignores")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    blocks = models.BooleanField(default=False)  # they are never matched, either

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_ignore_a_pair")]

    def __str__(self) -> str:
        return f"{self.player} ignores {self.other}"

    @classmethod
    def carry(cls, old: int, new: int) -> None:
        """Both ways, so that becoming another player shakes nothing off. A block wins over a mute."""
        for ignore in cls.objects.filter(models.Q(player=old) | models.Q(other=old)):
            one, other = (new if pk == old else pk for pk in (ignore.player_id, ignore.other_id))
            if one != other:
                kept, _made = cls.objects.get_or_create(player_id=one, other_id=other)
                kept.blocks |= ignore.blocks
                kept.save()


class Word(models.Model):
    """A word that may stand in no name and no message. `accounts.words` says how it is matched."""

    text = models.CharField(_("word"), max_length=60, unique=True)
    anywhere = models.BooleanField(_("also inside longer words"), default=False)

    class Meta:
        ordering = ["text"]
        verbose_name = _("forbidden word")
        verbose_name_plural = _("forbidden words")

    def __str__(self) -> str:
        return self.text


class Device(models.Model):
    """A session that is signed in, so that an account can count and end its own."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")

    def __str__(self) -> str:
        return f"a device of user {self.user_id}"
