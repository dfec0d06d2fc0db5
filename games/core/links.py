"""Addresses to send to someone else."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language


class Network:
    is_served = False  # whether the site listens on every address of this machine

    @staticmethod
    def address() -> str | None:
        """This machine's, on its network. Connecting a UDP socket only picks a route: it sends nothing."""
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        return None


def public_link(request: HttpRequest, path: str) -> str:
    if settings.BALOOT_URL:
        return f"{settings.BALOOT_URL}{path}"
    link = request.build_absolute_uri(path)
    # In a container the request comes in at the container's own address, which no friend can reach either.
    is_direct = Network.is_served and _is_this_machine(request.META["SERVER_NAME"])
    if is_direct and _is_this_machine(urlsplit(link).hostname) and (address := Network.address()):
        return f"http://{address}:{request.get_port()}{path}"
    return link


def invitation(request: HttpRequest, path: str) -> dict[str, object]:
    """A link and its QR code, which is drawn only if the template shows it."""
    link = public_link(request, path)
    return {
        "link": link,
        "opens_only_here": _is_this_machine(urlsplit(link).hostname),
        "qr": lambda: segno.make(link, error="l").svg_data_uri(border=2, light="#fff", omitsize=True),
    }


def picture_link(request: HttpRequest, path: str, **query: object) -> str:
    """For a page's `picture`, in the page's language."""
    return public_link(request, f"{path}?{urlencode(query | {'language': get_language()})}")


def allow_indexing(request: HttpRequest) -> None:
    """Search engines are told to leave every other page alone."""
    vars(request)["_is_indexed"] = True


def is_indexed(request: HttpRequest) -> bool:
    return "_is_indexed" in vars(request)


def _is_this_machine(host: str | None) -> bool:
    try:
        address = ip_address(host or "")
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified
