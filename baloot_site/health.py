"""/healthz: 200 when this process can serve a game."""

import asyncio
import logging

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.core.announce import channel_layer
from games.core.database import in_database
from games.core.news import Probe
from games.models import Table

log = logging.getLogger(__name__)


@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    try:
        async with asyncio.timeout(3):
            await in_database(Table.objects.exists)
            await channel_layer().group_send("health", Probe().encode(""))
    except Exception as error:
        log.warning("The health check failed: %r", error)
        return HttpResponse("unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
