"""Addresses to send to someone else."""

import segno
from django.conf import settings
from django.http import HttpRequest


def public_link(request: HttpRequest, path: str) -> str:
    return f"{settings.BALOOT_URL}{path}" if settings.BALOOT_URL else request.build_absolute_uri(path)


def invitation(request: HttpRequest, path: str) -> dict[str, object]:
    """A link and its QR code, which is drawn only if the template shows it."""
    link = public_link(request, path)
    return {
        "link": link,
        "qr": lambda: segno.make(link, error="l").svg_data_uri(border=2, light="#fff", omitsize=True),
    }
