"""How browsers find a route to each other: the STUN and TURN settings, as a page needs them."""

import base64
import hmac

from django.conf import settings

RENEW_SECONDS = 300  # a relay's password lasts between one and two of these


def has_relay() -> bool:
    return bool(settings.BALOOT_TURN)


def configuration(player: int, now: float) -> dict[str, object]:
    """An RTCConfiguration. Where there is a relay everyone uses it, since anyone may turn out a stranger."""
    if not has_relay():
        return {"iceServers": [{"urls": url} for url in settings.BALOOT_STUN]}
    username = (
        f"{int(now // RENEW_SECONDS + 2) * RENEW_SECONDS}:{player}"  # coturn counts its quota by player
    )
    relay = {"urls": settings.BALOOT_TURN, "username": username, "credential": _password(username)}
    return {"iceServers": [relay], "iceTransportPolicy": "relay"}


def _password(username: str) -> str:
    """As coturn works it out under `use-auth-secret`."""
    digest = hmac.digest(settings.BALOOT_TURN_SECRET.encode(), username.encode(), "sha1")
    return base64.b64encode(digest).decode()
