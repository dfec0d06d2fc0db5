from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from .live.consumer import TableConsumer

_table: Any = TableConsumer.as_asgi()
_unknown: Any = WebsocketDenier.as_asgi()

socket_patterns: list[Any] = [path("t/<slug:slug>/socket/", _table), re_path("", _unknown)]
