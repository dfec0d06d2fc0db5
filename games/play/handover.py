"""The private link that moves a seat to another browser or device."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.guests import current_player, ensure_player
from accounts.limits import Limit
from accounts.models import Player
from games.core.declined import Declined
from games.core.links import invitation
from games.models import Seat, Table
from games.tables.seating import hand_over

LINK_LIFE = timedelta(minutes=10)
HANDOVERS = Limit("handovers", most=20, seconds=600)  # a table


@never_cache
def offer(request: HttpRequest, slug: str) -> HttpResponse:
    """The link and its QR code, for the dialog at the table."""
    seat = get_object_or_404(
        Seat.objects.exclude(player=None), table__slug=slug, player=current_player(request)
    )
    token = _signer(slug).sign(f"{seat.player_id}.{_tenure(seat)}")
    return render(
        request, "play/seat_link.html", invitation(request, reverse("take_seat", args=[slug, token]))
    )


@never_cache
def accept(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """Asks before it moves the seat, since chat apps open links to preview them."""
    table = get_object_or_404(Table, slug=slug)
    giver, here = _giver(table, token), current_player(request)
    if giver is None:
        return render(request, "play/take_seat.html", {"table": table}, status=410)
    if here == giver:
        return redirect(table)
    context: dict[str, object] = {"table": table, "giver": giver}
    if request.method != "POST":
        return render(request, "play/take_seat.html", context)

    HANDOVERS.spend(table.pk)
    taker = ensure_player(request)
    if not (taker.user_id or taker.named or taker.participations.exists()):  # it carries on under that name
        taker.name, taker.avatar, taker.preferences = giver.name, giver.avatar, giver.preferences
        taker.named = giver.named
        taker.save()
    try:
        hand_over(table.pk, giver.pk, taker.pk)
    except Declined as declined:
        return render(request, "play/take_seat.html", context | {"reason": declined.reason}, status=409)
    return redirect(table)


def _signer(slug: str) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"seat-link:{slug}")


def _giver(table: Table, token: str) -> Player | None:
    """Whose seat the link moves. It is spent once the seat has changed hands."""
    try:
        player_id, tenure = map(int, _signer(table.slug).unsign(token, max_age=LINK_LIFE).split("."))
    except signing.BadSignature:
        return None
    seat = table.seats.filter(player=player_id).first()
    return seat.player if seat and _tenure(seat) == tenure else None


def _tenure(seat: Seat) -> int:
    return round(seat.taken_at.timestamp() * 1_000_000)
