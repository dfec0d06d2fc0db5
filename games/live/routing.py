from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from .consumer import TableConsumer
from .sockets import Socket

_table: Any = TableConsumer.as_asgi()
_page: Any = Socket.as_asgi()
_unknown: Any = WebsocketDenier.as_asgi()

socket_patterns: list[Any] = [
    path("t/<slug:slug>/socket/", _table),
    path("socket/", _page),
    re_path("", _unknown),
]
