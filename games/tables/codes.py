"""The six-digit code that leads to a table."""

import secrets
import unicodedata
from datetime import timedelta

from django.utils import timezone

from games.models import Table

#: After this long with no change at its table, a code may be given to another. The link still works.
CODE_LIFE = timedelta(days=7)


def free_code() -> str:
    while True:
        code = str(100_000 + secrets.randbelow(900_000))
        Table.objects.filter(code=code, changed_at__lt=timezone.now() - CODE_LIFE).update(code=None)
        if not Table.objects.filter(code=code).exists():
            return code


def read_code(typed: str) -> str | None:
    """The code in digits of any script, whatever spaces, dashes or direction marks surround them."""
    digits = "".join(str(unicodedata.decimal(c)) for c in typed if c.isdecimal())
    return digits if len(digits) == 6 else None
