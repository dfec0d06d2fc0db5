"""The proof in a match record: writing it, and checking it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.record import Fault, replay
from engine.record.fields import read_hand, read_record
from engine.rules.cards import pretty

from .fields import read_key, read_proof, read_shuffle
from .scheme import CHAIN, SCHEME, Hex, Shuffle, commit_to, key_before


class Verified(NamedTuple):
    hands: int
    shuffles: list[Shuffle]

    def hands_of(self, shuffle: Shuffle) -> range:
        later = (other.first_hand for other in self.shuffles if other.first_hand > shuffle.first_hand)
        return range(shuffle.first_hand, next(later, self.hands + 1))

    @property
    def proved(self) -> int:
        """How many hands have a player's randomness in their decks."""
        mixed = (s for s in self.shuffles if any(given.randomness for given in s.contributions))
        return sum(len(self.hands_of(shuffle)) for shuffle in mixed)


def add_proof(record: dict[str, Any], shuffles: Sequence[Shuffle], keys: Sequence[Hex]) -> None:
    for hand, key in zip(record["hands"], keys, strict=True):
        hand["key"] = key
    record["proof"] = {"scheme": SCHEME, "shuffles": [dump_shuffle(shuffle) for shuffle in shuffles]}


def dump_shuffle(shuffle: Shuffle) -> dict[str, Any]:
    first = {"first_hand": shuffle.first_hand} if shuffle.first_hand > 1 else {}
    given = [one._asdict() for one in shuffle.contributions]
    return {"commitment": shuffle.commitment, "contributions": given, **first}


def verify(record: Any) -> Verified:
    """Checks a record, given as parsed JSON. Raises `Fault` at the first hand whose deal is not proved."""
    _, hands = read_record(record)
    if record.get("proof") is None:
        raise Fault("this record has no proof, so its deals cannot be checked")
    unread = read_proof(record["proof"])
    if not hands:
        raise Fault("this record has no hand to check")

    shuffles: list[Shuffle] = []
    for number, hand in enumerate(hands, 1):
        try:
            following = unread[len(shuffles)] if len(shuffles) < len(unread) else None
            is_due = not shuffles or number == shuffles[-1].first_hand + CHAIN
            if is_due and following is None:
                raise Fault("the proof has no shuffle for this hand")
            if is_due or (isinstance(following, dict) and following.get("first_hand") == number):
                shuffles.append(_checked(read_shuffle(following)._replace(first_hand=number)))
            _check_hand(hand, number, shuffles[-1])
        except Fault as fault:
            raise Fault(str(fault), number) from None
    if len(unread) > len(shuffles):
        raise Fault(f"the proof has {len(unread)} shuffles, and these hands need {len(shuffles)}")
    replay(record)  # the rules say who deals after the first hand, and that the cards played were these
    return Verified(len(hands), shuffles)


def _checked(shuffle: Shuffle) -> Shuffle:
    for seat, commitment, randomness in shuffle.contributions:
        if randomness and commit_to(randomness) != commitment:
            raise Fault(f"seat {seat}'s randomness is not what it committed to")
    return shuffle


def _check_hand(hand: object, number: int, shuffle: Shuffle) -> None:
    (dealer, deck, _), key = read_hand(hand), read_key(hand)
    if key_before(key, number - shuffle.first_hand + 1) != shuffle.commitment:
        raise Fault("the key is not the one that the server committed to")
    for place, (found, due) in enumerate(zip(deck, shuffle.deck(key), strict=True), 1):
        if found != due:
            raise Fault(
                f"the deck does not follow from the key and the contributions: card {place} is "
                f"{pretty(found)}, and they give {pretty(due)}"
            )
    if number == 1 and dealer != (drawn := shuffle.first_dealer(key)):
        raise Fault(f"the shuffle makes seat {drawn} the first dealer, not seat {dealer}")
