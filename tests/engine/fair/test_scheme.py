import re
from collections import Counter
from hashlib import sha256
from random import Random

import pytest

from engine.fair import CHAIN, Contribution, Shuffle, commit_to, key_before
from engine.rules import DECK

from .samples import DOCS, VECTORS, shuffle_of

every_vector = pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])


@every_vector
def test_the_published_vectors(vector):
    shuffle = Shuffle(vector["commitment"], tuple(Contribution(**one) for one in vector["contributions"]))
    assert key_before(vector["secret"], CHAIN) == shuffle.commitment
    assert all(commit_to(one.randomness) == one.commitment for one in shuffle.contributions if one.randomness)
    assert shuffle.mix == vector["mix"]
    assert shuffle.first_dealer(vector["hands"][0]["key"]) == vector["first_dealer"]
    for hand in vector["hands"]:
        assert key_before(vector["secret"], CHAIN - hand["number"]) == hand["key"]
        assert " ".join(shuffle.deck(hand["key"])) == hand["deck"]


@every_vector
def test_the_manuals_own_code_gives_them_too(vector):
    stranger = {"sha256": sha256}
    exec(re.search(r"```python\n(.*?)```", (DOCS / "fair.md").read_text(encoding="utf-8"), re.S)[1], stranger)
    for hand in vector["hands"]:
        assert stranger["deck"](vector, hand["number"], hand["key"]) == hand["deck"]


def chi_square(counts, cells):
    expected = counts.total() / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize("honest", ["the server", "one player"])
def test_every_card_is_equally_likely_in_every_position_whoever_is_honest(honest):
    rng, fixed = Random(32), "00" * 32
    places, pairs, dealers = Counter(), Counter(), Counter()
    for _ in range(6400):
        drawn = rng.randbytes(32).hex()
        key, mine = (drawn, fixed) if honest == "the server" else (fixed, drawn)
        shuffle = Shuffle(key_before(key), (Contribution(0, commit_to(mine), mine), Contribution(1)))
        deck = shuffle.deck(key)
        places.update(enumerate(deck))
        pairs.update(zip(deck[::2], deck[1::2], strict=True))
        dealers[shuffle.first_dealer(key)] += 1
    # Both have a mean of about 992 and a standard deviation of about 45.
    assert 850 < chi_square(places, 32 * 32) < 1140
    assert 850 < chi_square(pairs, 32 * 31) < 1140
    assert all(abs(count - 200) < 65 for count in places.values())
    assert chi_square(dealers, 4) < 16


def test_every_part_of_every_contribution_changes_the_deck():
    key = "ab" * 32
    shuffle = shuffle_of(key)
    first, *rest = shuffle.contributions
    others = [
        shuffle._replace(commitment=key),
        shuffle._replace(contributions=tuple(rest)),
        *(
            shuffle._replace(contributions=(first._replace(**change), *rest))
            for change in ({"seat": 1}, {"commitment": key}, {"randomness": key}, {"randomness": None})
        ),
    ]
    decks = {tuple(one.deck(key)) for one in (shuffle, *others)}
    assert len(decks) == 1 + len(others)
    assert all(sorted(deck) == sorted(DECK) for deck in decks)
