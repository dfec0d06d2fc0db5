"""One message to one browser's push service."""

import json
import logging
from base64 import urlsafe_b64encode
from functools import cache
from urllib.parse import urlsplit

import requests
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.http.request import validate_host
from django.utils.crypto import salted_hmac

from .models import Subscription

log = logging.getLogger(__name__)

SERVICES = ["fcm.googleapis.com", ".push.services.mozilla.com", ".notify.windows.com", ".push.apple.com"]
TIMEOUT = 5  # seconds


def is_known_service(endpoint: str) -> bool:
    """The address comes from a browser, so anyone can make it up."""
    parts = urlsplit(endpoint)
    if f"{parts.scheme}://{parts.netloc}" == settings.BALOOT_PUSH_SERVICE:
        return True
    is_plain_host = parts.netloc.replace(".", "").replace("-", "").isalnum() and parts.netloc.isascii()
    return parts.scheme == "https" and is_plain_host and validate_host(parts.netloc, SERVICES)


@cache
def public_key() -> str:
    point = _key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return _encoded(point)


def send(subscription: Subscription, message: dict[str, str], ttl: int) -> bool:
    """Returns False if the service says that the subscription has ended."""
    # It is slow to import.
    from pywebpush import WebPushException, webpush  # type: ignore[import-untyped]

    if not is_known_service(subscription.endpoint):
        return False
    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                {
                    "endpoint": subscription.endpoint,
                    "keys": {"p256dh": subscription.p256dh, "auth": subscription.auth},
                },
                json.dumps(message),
                vapid_private_key=_encoded(_key().private_numbers().private_value.to_bytes(32)),
                vapid_claims={"sub": _sender()},
                ttl=ttl,
                headers={"Urgency": "high"},
                timeout=TIMEOUT,
                requests_session=session,
            )
    except (WebPushException, requests.RequestException) as error:
        status = getattr(error.response, "status_code", None)
        if status in (404, 410):
            return False
        log.warning(
            "A push to %s failed: %s", urlsplit(subscription.endpoint).hostname, status or "no answer"
        )
    return True


@cache
def _key() -> ec.EllipticCurvePrivateKey:
    """It follows from the site's secret key, which the first start makes and every backup holds."""
    secret = salted_hmac("web-push", "key", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(secret) >> 1, ec.SECP256R1())


def _sender() -> str:
    return f"mailto:push@{urlsplit(settings.BALOOT_URL).hostname or 'example.com'}"


def _encoded(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
