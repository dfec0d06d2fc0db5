"""Finding the records in a file: one, laid out in any way, or many, one a line."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from .fault import Fault, quoted
from .lines import MAX_CHARACTERS
from .spelling import plain

MAX_NESTING = 100

_STARTS_A_RECORD = re.compile(r'\s*\{.*"(format|hands)"')
_JSON_PUNCTUATION = re.compile(r'["{}\[\]]')
# Python refuses to read a very long integer, even in a field that we ignore. Not strict: a typed deck
# may hold tabs and line breaks.
_JSON = json.JSONDecoder(strict=False, parse_int=lambda text: int(text) if len(text) < 20 else float(text))


class _NotJson(Fault):
    """Unlike a broken limit, this may be mended by the lines that follow."""


def find_records(lines: Iterable[str]) -> Iterator[object]:
    """Each record as parsed JSON, or a `Fault` in the place of one that cannot be parsed."""
    numbered = enumerate((line if len(line) > MAX_CHARACTERS else plain(line) for line in lines), 1)
    for number, line in numbered:
        if _is_blank(line):
            continue
        first = _parsed(line, number)
        if isinstance(first, _NotJson):
            yield from _laid_out_or_broken(number, line, numbered)
        else:
            yield first
            yield from _one_a_line(numbered)
        return


def _one_a_line(numbered: Iterable[tuple[int, str]]) -> Iterator[object]:
    return (_parsed(line, number) for number, line in numbered if not _is_blank(line))


def _laid_out_or_broken(number: int, first: str, rest: Iterator[tuple[int, str]]) -> Iterator[object]:
    """A first line that is not whole either opens the only record, or is a bad one of many."""
    lines, length = [first], len(first)
    for _, line in rest:
        lines.append(line)
        length += 1 + len(line)
        if length > MAX_CHARACTERS:
            break
    whole = _parsed("\n".join(lines), number)
    if isinstance(whole, Fault) and not _are_parts_of_a_record(lines[1:]):
        yield from _one_a_line(chain(enumerate(lines, number), rest))
    else:
        yield whole


def _are_parts_of_a_record(lines: list[str]) -> bool:
    return any(map(_JSON_PUNCTUATION.search, lines)) and not any(map(_STARTS_A_RECORD.match, lines))


def _is_blank(line: str) -> bool:
    return len(line) <= MAX_CHARACTERS and not line.strip()


def _parsed(text: str, line: int) -> object:
    if len(text) > MAX_CHARACTERS:
        return Fault(f"the record at line {line} is longer than the limit of {MAX_CHARACTERS:,} characters")
    try:
        value = _JSON.decode(text)
        if not _too_deep(value):
            return value
    except json.JSONDecodeError as error:
        where = f"line {line + error.lineno - 1}, column {error.colno}"
        return _NotJson(f"this is not JSON at {where}: {_explained(error)}")
    except RecursionError:
        pass
    return Fault(f"the record at line {line} is nested deeper than the limit of {MAX_NESTING} levels")


def _explained(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not after or error.msg.startswith("Unterminated"):
        return "the record stops before its end"
    if error.msg == "Extra data":
        return "more follows the end of the record, and a file of many must hold one a line"
    if error.msg.startswith("Illegal trailing comma"):  # Python 3.13 points at the comma, not past it
        before, after = ",", after[1:].lstrip()
    if before.endswith(",") and after[0] in "]}":
        return f"remove the comma before {after[0]}"
    return f"{error.msg.lower()}, but found {quoted(after.splitlines()[0], 20)}"


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        nests = [v.values() if isinstance(v, dict) else v for v in level if isinstance(v, (dict, list))]
        if not nests:
            return False
        level = list(chain.from_iterable(nests))
    return True
