import re

from django.http import HttpRequest

# Android's WebView, the apps that name themselves, and any iPhone browser that does not claim to be Safari.
_INSIDE_AN_APP = re.compile(r"; wv\)|FBAN|FBAV|Instagram|Snapchat|WhatsApp|\bLine/|^(?!.*Safari).*iPhone")


def in_app_context(request: HttpRequest) -> dict[str, bool]:
    """Such a browser keeps cookies of its own, and Google refuses to sign anyone in there."""
    return {"is_in_app": bool(_INSIDE_AN_APP.search(request.headers.get("User-Agent", "")[:500]))}
