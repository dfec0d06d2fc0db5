"""Each app's share of a player's data. A test finds any model that points at a player and has none."""

from typing import ClassVar, TypeVar

from django.db.models import Model

from accounts.models import Player

from .stored import Json


class PlayerData:
    """Deletion needs no method: rows go with the player, or lose their link."""

    models: ClassVar[tuple[type[Model], ...]]  # that this class answers for
    keeps_guests: ClassVar[tuple[type[Model], ...]] = ()  # a guest in one's first link to a player is in use
    locks: ClassVar[tuple[str, ...]] = ()  # that a merge takes before any table's

    def merge(self, guest: Player, player: Player) -> None:
        """An account has claimed a guest, who is about to be deleted."""
        raise NotImplementedError

    def export(self, player: Player) -> Json:
        """Fields to add to the player's download."""
        raise NotImplementedError

    def leave(self, player: Player) -> None:
        """The player is banned or is being deleted, and gives up any place that they hold."""


player_data: list[PlayerData] = []  # in the order of INSTALLED_APPS

AnyData = TypeVar("AnyData", bound=type[PlayerData])


def register_player_data(data: AnyData) -> AnyData:
    player_data.append(data())
    return data
