"""Seeded damage to good input. FUZZ_ROUNDS=100 makes the tests that use it a hundred times as long."""

import json
import os

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "1"))

ODD = [
    None, True, False, 0, -1, 4, 2**63, 10**400, 1.5, 1e308, float("nan"), float("inf"), [], {}, [[]], [None],
    "", " ", "\0", "\ud800", "\u202e", "٣", "²", "%s", "{0}", "<b>", "'", "AS", "hokm:", "0" * 64, "x" * 999,
]  # fmt: skip
SPLINTERS = [
    b'"', b"\\", b"{", b"}", b"[", b"]", b",", b":", b"\n", b"\r", b" ", b"\0", b"\xff", b"\xef\xbb\xbf",
    b"\\ud800", b"9" * 5000, b"-", b"e999", b"null", "♠".encode(),
]  # fmt: skip


def damaged_value(value, rng):
    """A copy with one part, at any depth, changed, dropped or doubled."""
    if isinstance(value, dict) and value and rng.random() < 0.9:
        key = rng.choice(list(value))
        rest = {name: part for name, part in value.items() if name != key}
        return rest if rng.random() < 0.1 else value | {key: damaged_value(value[key], rng)}
    if isinstance(value, list) and value and rng.random() < 0.9:
        at = rng.randrange(len(value))
        instead = rng.choice([[], [value[at]] * 2, *[[damaged_value(value[at], rng)]] * 6])
        return value[:at] + instead + value[at + 1 :]
    if isinstance(value, str) and rng.random() < 0.4:
        at = rng.randint(0, len(value))
        return value[:at] + str(rng.choice(ODD)) + value[at + rng.randint(0, 2) :]
    return rng.choice([*ODD, [value], {"a": value}])


def damaged_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(data))
        data = (
            data[:at]
            + rng.choice([b"", rng.randbytes(1), *SPLINTERS])
            + data[at + rng.choice([0, 1, 9, 999]) :]
        )
    return data


def damaged_json(value, rng):
    if rng.random() < 0.75:
        return json.dumps(damaged_value(value, rng)).encode()
    return damaged_bytes(json.dumps(value).encode(), rng)
