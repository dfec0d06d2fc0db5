"""Reads each player's showing from a finished match's log."""

from collections import Counter
from collections.abc import Sequence

from engine.rules import partner_of, team_of
from engine.rules.deal import Deal
from games.core.stored import load_result
from games.models import Hand, Participant

from .feats import feats
from .luck import dealt_feats
from .models import Outcome, PlayerResult, Settlement
from .outcomes import among_strangers, last_holder, outcomes, staying
from .walkouts import walked_out_at


def read_results(settlement: Settlement, people: Sequence[Participant]) -> list[PlayerResult]:
    """One for each player who still exists, unsaved and unrated."""
    match = settlement.match
    outcome = outcomes(match, people, settlement.forgives_breaks)
    hands = list(match.hands.all())

    def result(player_id: int) -> PlayerResult:
        stints = [one for one in people if one.player_id == player_id]  # two, after some merges
        last = max(stints, key=staying)
        partner = last_holder(people, partner_of(last.seat))
        walked_out = outcome[last] == Outcome.LEFT and among_strangers(match, people)
        return PlayerResult(
            settlement=settlement,
            participant=last,
            first_seq=last.first_seq,
            left_at_seq=last.left_at_seq,
            player_id=player_id,
            partner_id=partner.player_id if partner and partner not in stints else None,
            against_bots=all(team_of(one.seat) == team_of(last.seat) for one in people),
            outcome=outcome[last],
            feats=_feats(hands, [one for one in stints if one.seat == last.seat]),
            walked_out_at=walked_out_at(match, last) if walked_out else None,
        )

    return [result(player_id) for player_id in sorted({one.player_id for one in people if one.player_id})]


def _feats(hands: list[Hand], stints: list[Participant]) -> dict[str, int]:
    """A hand belongs to whoever was dealt it. Luck counts an unfinished one too, or bad cards would hide."""
    seat, counts = stints[0].seat, Counter[str]()
    for hand in hands:
        if any(one.held_at(hand.first_seq) for one in stints):
            five = Deal(hand.dealer, tuple(hand.deck.split())).first_five()[seat]
            counts += Counter(dealt_feats(five))
            counts.update(feats(load_result(hand.result), seat) if hand.result else ())
    return dict(counts)
