"""A finished match as a record to download."""

from django.http import Http404, HttpRequest, JsonResponse

from accounts.guests import current_player
from engine.fair import add_proof
from engine.record import export_record
from games.core.chains import chains_of
from games.core.finished import FinishedMatch, open_finished
from games.core.stored import Json, load_rules
from games.models import Stage


def download_record(request: HttpRequest, slug: str) -> JsonResponse:
    player = current_player(request)
    finished = open_finished(slug, player.pk if player else None)
    if finished is None:
        raise Http404
    headers = {"Content-Disposition": f'attachment; filename="baloot-{finished.match.slug}.json"'}
    return JsonResponse(record_of(finished), headers=headers)


def record_of(finished: FinishedMatch) -> Json:
    match = finished.match
    hands = [
        (hand.dealer, hand.deck, [(move.seat, move.token) for move in hand.entries])
        for hand in finished.hands
    ]
    record = export_record(load_rules(match.rules), hands)
    if chains := [chain for chain in chains_of(match) if chain.stage == Stage.DEALT]:
        keys = [c.key(n) for c in chains for n in range(c.first_hand, min(c.last_hand, len(hands)) + 1)]
        add_proof(record, [chain.shuffle for chain in chains], keys)
    if match.conceded and match.winner is not None:
        record["conceded_by"] = 1 - match.winner
    return record
