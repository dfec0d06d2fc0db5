from contextlib import suppress

from django import template
from django.core.exceptions import DisallowedHost

from games.about.public import public_paths
from games.core.links import public_link

register = template.Library()


@register.simple_tag(takes_context=True)
def site_if_public(context: template.Context) -> str:
    """The site's address, on a page that anyone may find."""
    with suppress(KeyError, DisallowedHost):  # on an error page
        if context["request"].path_info in public_paths():
            return public_link(context["request"], "/").rstrip("/")
    return ""
