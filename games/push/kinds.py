"""The kinds of notification, each of which a player can turn off."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.functional import Promise

from .models import Preference, Subscription


class Kind(NamedTuple):
    name: str  # it is stored, so it must never change
    label: Promise
    text: Promise  # which may hold %(name)s
    lasts: int  # seconds, after which it is not worth delivering
    is_default: bool = True

    def subscriptions(self) -> QuerySet[Subscription]:
        """Those of everyone who wants it."""
        others = Preference.objects.filter(kind=self.name, is_on=not self.is_default).values("player")
        chosen = Subscription.objects.exclude if self.is_default else Subscription.objects.filter
        return chosen(player__in=others)


kinds: dict[str, Kind] = {}


def register_kind(kind: Kind) -> Kind:
    kinds[kind.name] = kind
    return kind
