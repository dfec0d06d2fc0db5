"""Reads a socket's message, which may be anything."""

import json
import re
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.core.declined import Declined

MAX_CHARACTERS = 2000
MAX_BRACKETS = 100  # so that nothing which reads a request can run out of stack
NOT_UNDERSTOOD = _("The table did not understand that message, so nothing changed.")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|([\[{])', re.DOTALL)

Request = dict[str, Any]


def read_request(text: str | None, max_characters: int = MAX_CHARACTERS) -> Request:
    if text and len(text) > max_characters:
        raise Declined(_("That message was too long, so nothing changed."))
    if not text or sum(map(len, _STRING_OR_BRACKET.findall(text))) > MAX_BRACKETS:
        raise Declined(NOT_UNDERSTOOD)
    try:
        request = json.loads(text)
        json.dumps(request, ensure_ascii=False).encode()  # an escaped half of a pair could not be sent on
    except ValueError:
        raise Declined(NOT_UNDERSTOOD) from None
    if not isinstance(request, dict):
        raise Declined(NOT_UNDERSTOOD)
    return request
