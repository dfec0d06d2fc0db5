from django.conf import settings
from django.http import HttpRequest


def public_link(request: HttpRequest, path: str) -> str:
    """An address to send to someone else."""
    return f"{settings.BALOOT_URL}{path}" if settings.BALOOT_URL else request.build_absolute_uri(path)
