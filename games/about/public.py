"""The pages that anyone may find. Each feature lists its own as `public`, in its urls.py."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from games.apps import features
from games.core.links import allow_indexing, is_indexed


@cache
def public_paths() -> list[str]:
    modules = [import_module(f"{app.name}.urls") for app in features() if find_spec(f"{app.name}.urls")]
    return [path for module in modules for path in getattr(module, "public", ())]


class PublicPagesMiddleware(MiddlewareMixin):
    """Serves each public page under /ar/ and /en/ too, and keeps search engines off all others."""

    def process_request(self, request: HttpRequest) -> None:
        language, path = request.path_info[1:3], request.path_info[3:]
        if language in dict(settings.LANGUAGES) and path in public_paths():
            request.path = request.path_info = path
            request.LANGUAGE_CODE = vars(request)["_named_language"] = language
            translation.activate(language)
        if request.path_info in public_paths():
            allow_indexing(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not is_indexed(request) and response.get("Content-Type", "").startswith(
            ("text/html", "application/json")
        ):
            response["X-Robots-Tag"] = "noindex"
        if language := vars(request).get("_named_language"):  # so that the pages after it follow
            name, age = settings.LANGUAGE_COOKIE_NAME, settings.LANGUAGE_COOKIE_AGE
            response.set_cookie(name, language, age, secure=settings.LANGUAGE_COOKIE_SECURE, samesite="Lax")
        return response
