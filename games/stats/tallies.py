"""Adds a match's results to the running counts, with one read and one write for all its players."""

from collections.abc import Sequence
from operator import attrgetter
from typing import TypeVar

from .models import Career, Partnership, PlayerResult

AnyTally = TypeVar("AnyTally", Career, Partnership)


def add_to(model: type[AnyTally], results: Sequence[PlayerResult]) -> None:
    key: Sequence[str] = model.KEY
    key_of = attrgetter(*key)
    near = {f"{name}__in": {getattr(result, name) for result in results} for name in key}
    stored = {key_of(tally): tally for tally in model.objects.filter(**near)}
    tallies = []
    for result in results:
        tally = stored.get(key_of(result)) or model(**{name: getattr(result, name) for name in key})
        tally.add(result)
        tallies.append(tally)
    counts = [field.name for field in model._meta.fields if field.attname not in ("id", *key)]
    model.objects.bulk_create(tallies, update_conflicts=True, unique_fields=key, update_fields=counts)
