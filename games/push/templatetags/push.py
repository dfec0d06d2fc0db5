from django import template
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import Player
from games.push.kinds import kinds
from games.push.sending import public_key

register = template.Library()
register.simple_tag(public_key, name="push_key")


@register.simple_tag
def session_mark(request: HttpRequest) -> str:
    """It changes with the session, and tells a script nothing of it."""
    return salted_hmac("push-session", request.session.session_key or "").hexdigest()[:8]


@register.simple_tag
def has_asked_for(player: Player, kind: str) -> bool:
    return kinds[kind].subscriptions().filter(player=player).exists()
