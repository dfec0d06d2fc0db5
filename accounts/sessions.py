"""Django's sessions in the database. Every page and every socket reads one, so the query is prepared."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from .prepared import Prepared

_stored = Prepared(
    lambda key, now: Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data")
)


class SessionStore(db.SessionStore):  # the name salts every stored session's signature
    def load(self) -> dict[str, Any]:
        found = _stored.first(self.session_key, timezone.now())
        return self.decode(found[0]) if found else super().load()
