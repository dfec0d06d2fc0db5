from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import path, re_path

from .chat.aside import ChatAside
from .fair.aside import FairAside
from .hints.aside import HintAside
from .live.consumer import TableConsumer
from .voice.aside import VoiceAside

_table: Any = TableConsumer.as_asgi(topics=[ChatAside, FairAside, HintAside, VoiceAside])
_unknown: Any = WebsocketDenier.as_asgi()

socket_patterns: list[Any] = [path("t/<slug:slug>/socket/", _table), re_path("", _unknown)]
