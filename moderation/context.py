from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.guests import current_player

from .models import Sanction
from .notices import current_notice


def announcements(request: HttpRequest) -> dict[str, object]:
    """What the moderators have to say, to everyone and to this player. Only pages that show it read it."""

    def unread() -> list[Sanction]:
        player = current_player(request)
        if not (player and player.has_unread_sanction):
            return []
        return list(player.sanctions.filter(read_at=None))

    return {"site_notice": SimpleLazyObject(current_notice), "unread_sanctions": SimpleLazyObject(unread)}
