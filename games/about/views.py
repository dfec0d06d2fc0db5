from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.core.links import public_link

from .public import public_paths


def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about/about.html", {"contact": settings.BALOOT_CONTACT})


def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "about/privacy.html", {"contact": settings.BALOOT_CONTACT})


def sitemap(request: HttpRequest) -> HttpResponse:
    context = {"site": public_link(request, "/").rstrip("/"), "paths": public_paths()}
    return render(request, "about/sitemap.xml", context, content_type="application/xml")


def robots(request: HttpRequest) -> HttpResponse:
    """Private links are not barred, since a crawler must fetch one to read that it is not to be listed."""
    sitemap = public_link(request, "/sitemap.xml")
    rules = f"User-agent: *\nDisallow: /admin/\nDisallow: /accounts/\nSitemap: {sitemap}\n"
    return HttpResponse(rules, content_type="text/plain")
