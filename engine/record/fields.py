"""The fields of a record, from whatever the JSON holds to the engine's own values."""

from dataclasses import replace
from typing import Any

from engine.rules import HOUSE_OPTIONS, PRESETS, Card, Match, Pair, Rules, Seat, house_rules
from engine.rules.presets import REVISION

from .fault import Fault, quoted
from .spelling import read_deck, read_word

FORMAT = "baloot-record/1"
FIRST_REVISION = 1
MAX_SCORE = 1_000_000

_RULES_FIELDS = ("preset", "revision", *HOUSE_OPTIONS)


def read_record(value: object) -> tuple[Match, list[object]]:
    """The match before its first hand, and the hands, still to be read."""
    record = read_object(value, "a record", "format", "hands")
    if read_word(record["format"]) != FORMAT:
        raise Fault(f'the format {quoted(record["format"])} is unknown: this program reads "{FORMAT}"')
    match = Match(read_rules(record.get("rules", {})), _read_score(record.get("score", [0, 0])))
    return match, read_list(record["hands"], "the hands")


def read_hand(value: object) -> tuple[Seat, list[Card], list[object]]:
    """The dealer, the deck, and the moves, still to be read."""
    hand = read_object(value, "a hand", "dealer", "deck", "moves")
    dealer = read_seat(hand["dealer"], "the dealer")
    return dealer, read_deck(hand["deck"]), read_list(hand["moves"], "the moves")


def read_seat(value: Any, who: str) -> Seat:
    if not _is_whole(value, 0, 3):
        raise Fault(f"{who} must be a seat from 0 to 3, not {quoted(value)}")
    return int(value)


def read_rules(value: object) -> Rules:
    rules = read_object(value, "the rules")
    for name, setting in rules.items():
        if name not in _RULES_FIELDS:
            raise Fault(f"the rules have no option {quoted(name)}: they take {', '.join(_RULES_FIELDS)}")
        if name in HOUSE_OPTIONS and not isinstance(setting, bool):
            raise Fault(f"the option {name} must be true or false, not {quoted(setting)}")
    preset = read_word(rules.get("preset", "classic"))
    if preset is None or preset not in PRESETS:
        raise Fault(f"the preset must be {' or '.join(PRESETS)}, not {quoted(rules['preset'])}")
    revision = rules.get("revision", FIRST_REVISION)
    if not _is_whole(revision, FIRST_REVISION, REVISION):
        raise Fault(f"revision {quoted(revision)} of the rules is unknown: the latest here is {REVISION}")
    options = {name: rules[name] for name in HOUSE_OPTIONS if name in rules}
    return replace(house_rules(preset, **options), revision=int(revision))


def _read_score(value: object) -> Pair:
    if isinstance(value, list) and len(value) == 2 and all(_is_whole(n, 0, MAX_SCORE) for n in value):
        return int(value[0]), int(value[1])
    raise Fault(f"the score must be two whole numbers from 0 to {MAX_SCORE:,}, not {quoted(value)}")


def _is_whole(value: Any, least: int, most: int) -> bool:
    """JSON has one kind of number, so 3.0 is 3. Only Python takes `true` for 1."""
    return type(value) in (int, float) and least <= value <= most and value == int(value)


def read_object(value: object, what: str, *required: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Fault(f"{what} must be a JSON object, in braces, not {quoted(value)}")
    for name in required:
        if name not in value:
            raise Fault(f'{what} needs its "{name}", and this one has none')
    return value


def read_list(value: object, what: str) -> list[object]:
    if not isinstance(value, list):
        raise Fault(f"{what} must be a list, in square brackets, not {quoted(value)}")
    return value
