"""Queries whose SQL is written once. The ORM takes ten times as long to write one as SQLite to run it."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, QuerySet
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Row = TypeVar("Row")


class Prepared(Generic[Row]):
    """Wraps a function that gives a queryset of models, or a `values_list`, and returns its rows as a list.

    The function is called once, with placeholders, so it may do nothing with them but filter.
    """

    def __init__(self, queryset: Callable[..., QuerySet[Any, Row]]) -> None:
        self._queryset = queryset

    def __call__(self, *arguments: int | str | datetime | None) -> list[Row]:
        sql, parameters, read = self._compiled
        adapt = connection.ops.adapt_datetimefield_value
        values = [adapt(one) if isinstance(one, datetime) else one for one in arguments]
        with connection.cursor() as cursor:
            cursor.execute(sql, [values[p.number] if isinstance(p, _Placeholder) else p for p in parameters])
            rows = cursor.fetchall()
        return read(rows) if rows else []

    def first(self, *arguments: int | str | datetime | None) -> Row | None:
        return next(iter(self(*arguments)), None)

    @cached_property
    def _compiled(self) -> tuple[str, Any, Callable[[list[Any]], list[Any]]]:
        queryset = self._queryset(*map(_Placeholder, range(len(signature(self._queryset).parameters))))
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        columns = [column for column, *_sql in compiler.select]
        converters = compiler.get_converters(columns)
        if queryset.query.values_select or queryset.query.annotations:
            return sql, parameters, lambda rows: list(map(tuple, compiler.apply_converters(rows, converters)))

        names = [columns[number].target.attname for number in compiler.klass_info["select_fields"]]
        related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

        def instance(row: Any) -> Any:
            made = queryset.model.from_db(DEFAULT_DB_ALIAS, names, row[: len(names)])
            for each in related:
                each.populate(row, made)
            return made

        return sql, parameters, lambda rows: list(map(instance, compiler.apply_converters(rows, converters)))


class _Placeholder(Expression):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]
