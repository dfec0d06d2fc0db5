from django.conf import settings
from django.urls import URLPattern, include, path, re_path
from django.views.generic import RedirectView, TemplateView
from django.views.i18n import set_language

from .health import healthz
from .no_socket import no_socket


def _file(address: str, template: str, content_type: str, name: str) -> URLPattern:
    view = TemplateView.as_view(template_name=template, content_type=f"{content_type}; charset=utf-8")
    return path(address, view, name=name)


urlpatterns = [
    path("", include("games.urls")),
    path("", include("accounts.urls")),
    path("", include("moderation.urls")),
    path("accounts/", include("allauth.urls")),
    path("language/", set_language, name="set_language"),
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}img/icon-192.png")),
    path("healthz", healthz),
    re_path(r"^(?:t/\w+/)?socket/$", no_socket),
    _file("app.webmanifest", "install/manifest.json", "application/manifest+json", "manifest"),
    _file("worker.js", "install/worker.js", "text/javascript", "worker"),
    _file("offline/", "install/offline.html", "text/html", "offline"),
]
