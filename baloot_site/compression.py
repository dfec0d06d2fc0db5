"""Compresses the sockets' messages, which daphne does not do by itself."""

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
        mem_level=_MEMORY_LEVEL,
    )


def forget_message(deflate: Any, *, sent: bool = False) -> None:
    """autobahn makes a new zlib stream for each message, and would hold the last ones in between."""
    if deflate:
        setattr(deflate, "_compressor" if sent else "_decompressor", None)
