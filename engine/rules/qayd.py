"""Judges an accusation. Nothing is noted as a card is played, so a foul costs no time that could be seen."""

from collections.abc import Iterator, Sequence

from .cards import Card, strongest_first
from .contract import Contract
from .deal import Holdings
from .free_play import beats, foul_of, is_true_sawa, plays_of
from .presets import Rules
from .scoring import Qayd
from .seats import SEATS, Seat, Team, team_of
from .tricks import Trick, duty


def judge_cards(rules: Rules, contract: Contract, dealt: Holdings, tricks: Sequence[Trick]) -> Iterator[Qayd]:
    """What an accusation of each card played would find, whoever made it."""
    held = [strongest_first(cards, contract.trump) for cards in dealt]
    for before, seat, card in plays_of(tricks):
        foul = foul_of(rules, contract, before, held[seat], card)
        due = duty(rules, contract, before, held[seat])[0] if foul else []
        yield Qayd(0, seat, foul, (*before.cards, card), tuple(held[seat]), tuple(due))
        held[seat].remove(card)


def judge_sawa(contract: Contract, held: Holdings, claimer: Seat) -> Qayd:
    if is_true_sawa(contract, held, claimer):
        return Qayd(0, claimer, None, (), held[claimer], ())
    others: list[Card] = [card for seat in SEATS if seat != claimer for card in held[seat]]
    threats = [card for card in others if any(beats(card, lead, contract.trump) for lead in held[claimer])]
    return Qayd(0, claimer, "false_sawa", (), held[claimer], tuple(threats))


def with_an_honest_trick(contract: Contract, finished: Sequence[Trick], cards: Sequence[Qayd]) -> set[Team]:
    """The teams that won a trick before either of their seats had fouled."""
    teams = set()
    for count, trick in enumerate(finished, 1):
        team = team_of(trick.winner(contract.trump))
        if not any(card.foul and team_of(card.accused) == team for card in cards[: 4 * count]):
            teams.add(team)
    return teams
