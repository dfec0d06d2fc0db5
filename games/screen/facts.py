from collections.abc import Hashable

#: What one panel shows: its template's whole context. Values are hashable so that renderings can be shared.
Facts = dict[str, Hashable]
