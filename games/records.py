"""A finished match as a record to download."""

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404

from engine.fair import add_proof
from engine.record import export_record

from .fair.chains import chains_of
from .models import Match, Stage
from .stored import Json, load_rules


def download_record(request: HttpRequest, slug: str) -> JsonResponse:
    # Only a finished match: the record holds every deck.
    match = get_object_or_404(Match, slug=slug, finished_at__isnull=False)
    headers = {"Content-Disposition": f'attachment; filename="baloot-{slug}.json"'}
    return JsonResponse(record_of(match), headers=headers)


def record_of(match: Match) -> Json:
    hands = [
        (hand.dealer, hand.deck.split(), [(move.seat, move.token) for move in hand.moves.all()])
        for hand in match.hands.prefetch_related("moves")
    ]
    record = export_record(load_rules(match.rules), hands)
    if chains := [chain for chain in chains_of(match) if chain.stage == Stage.DEALT]:
        keys = [c.key(n) for c in chains for n in range(c.first_hand, min(c.last_hand, len(hands)) + 1)]
        add_proof(record, [chain.shuffle for chain in chains], keys)
    if match.conceded and match.winner is not None:
        record["conceded_by"] = 1 - match.winner
    return record
