from django import template
from django.utils.functional import Promise

from engine.bots import policed, reason_for
from engine.rules import Card, Hand, Seat, partner_of, seat_view

from ..wording import explanation

register = template.Library()


@register.simple_tag
def partners_reasons(by_bots: list[tuple[Hand, str]], seat: Seat | None) -> list[tuple[Card, Promise]]:
    """The cards that a bot played as this seat's partner, in a hand that is over, and why."""
    if seat is None:
        return []
    views = [(policed(seat_view(hand, partner_of(seat))), move) for hand, move in by_bots]
    return [
        (move, explanation(view, move, reason_for(view, move)))
        for view, move in views
        if move in view.cards and move in view.legal
    ]
