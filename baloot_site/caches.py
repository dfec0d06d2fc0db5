"""The cache on Redis, which counts rates. An outage must not stop people playing or signing in."""

import logging
import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

log = logging.getLogger(__name__)

REST = 2  # seconds after a failure in which Redis is not tried, since one that hangs costs a second a call
_rest_until = 0.0


def _forgiving(method: Callable[..., Any], missed: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def forgiving(*args: Any, **kwargs: Any) -> Any:
        global _rest_until
        if time.monotonic() >= _rest_until:
            try:
                return method(*args, **kwargs)
            except RedisError as error:
                log.warning("The cache is not answering: %r", error)
                _rest_until = time.monotonic() + REST
        return missed(*args, **kwargs)

    return forgiving


def _default(cache: RedisCache, key: str, default: Any = None, version: int | None = None) -> Any:
    return default


def _nothing(*args: Any, **kwargs: Any) -> int:
    return 0


class ForgivingRedisCache(RedisCache):
    """While Redis is down, it holds nothing and every count is zero."""

    get = _forgiving(RedisCache.get, _default)
    set = _forgiving(RedisCache.set, _nothing)
    add = _forgiving(RedisCache.add, lambda *args, **kwargs: True)  # or allauth would wait for its lock
    incr = _forgiving(RedisCache.incr, _nothing)
    delete = _forgiving(RedisCache.delete, _nothing)
