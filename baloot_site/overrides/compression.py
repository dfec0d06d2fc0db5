"""Compresses the sockets' messages, which daphne does not do by itself."""

import zlib
from collections.abc import Sequence
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

# An update is about 2 kB, so zlib's own sizes would clear 256 kB for each and gain nothing.
_WINDOW_BITS = 11
_MEMORY_LEVEL = 5


def accept_deflate(offers: Sequence[object]) -> PerMessageDeflateOfferAccept | None:
    offer = next((offer for offer in offers if isinstance(offer, PerMessageDeflateOffer)), None)
    if offer is None:
        return None
    return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
        offer,
        request_no_context_takeover=True,
        request_max_window_bits=_WINDOW_BITS if offer.accept_max_window_bits else 0,
        no_context_takeover=True,  # so that a message's size says nothing of the cards in earlier ones
        window_bits=min(_WINDOW_BITS, offer.request_max_window_bits or _WINDOW_BITS),
    )


def deflated(message: bytes, agreed: Any) -> bytes:
    """As RFC 7692 has it, at zlib's fastest level, which autobahn cannot be asked for."""
    stream = zlib.compressobj(zlib.Z_BEST_SPEED, zlib.DEFLATED, -agreed.server_max_window_bits, _MEMORY_LEVEL)
    return (stream.compress(message) + stream.flush(zlib.Z_SYNC_FLUSH))[:-4]


def forget_message(agreed: Any) -> None:
    """autobahn makes a new zlib stream for each message that comes, and would hold the last in between."""
    if agreed:
        agreed._decompressor = None
