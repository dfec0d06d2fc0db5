"""/metrics: figures for Prometheus. It is not there for anyone who lacks the token."""

import os

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.decorators import async_only_middleware
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from .security import Handler


@async_only_middleware
def metrics(get_response: Handler) -> Handler:
    """It comes before the checks of host and scheme, since each process is scraped at its own address."""

    async def middleware(request: HttpRequest) -> HttpResponse:
        token = settings.BALOOT_METRICS_TOKEN
        if request.path == "/metrics" and token:  # noqa: SIM102
            if constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
                return HttpResponse(generate_latest(_registry()), content_type=CONTENT_TYPE_LATEST)
        return await get_response(request)

    return middleware


def _registry() -> CollectorRegistry:
    """Workers share a port, so each answers for all."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return REGISTRY
    MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
    return registry
