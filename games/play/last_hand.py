"""The hand just played, with all its cards. They are no secret, since its key has been published."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from accounts.guests import current_player
from engine import rules
from engine.rules.qayd import judge_cards
from games.core.loading import load_table
from games.models import Hand, MadeBy, Table
from games.screen.controls import in_order
from games.screen.scene import may_watch, person_at


@never_cache
def last_hand(request: HttpRequest, slug: str) -> HttpResponse:
    state, player = load_table(get_object_or_404(Table, slug=slug).pk), current_player(request)
    table, progress, player_id = state.table, state.progress, player.pk if player else None
    played = [n for n, result in enumerate(progress.results if progress else (), 1) if result.takings]
    if not (progress and played and may_watch(table, player_id)):
        raise Http404
    row = Hand.objects.select_related("match").get(match=progress.match_id, number=played[-1])
    if not table.mode.shows_cards_to(row.match, player_id):
        raise Http404
    before = [sum(result.points[team] for result in progress.results[: row.number - 1]) for team in (0, 1)]
    hand = rules.Hand.dealt(table.rules, row.dealer, row.deck.split(), (before[0], before[1]))
    by_bots = []  # each move that a bot made, with the position before it
    for seat, token, made_by in row.moves.values_list("seat", "token", "made_by"):
        if made_by == MadeBy.BOT:
            by_bots.append((hand, token))
        hand = hand.after(seat, token)
    order = [((table.seat_of(player_id) or 0) + steps) % 4 for steps in (1, 2, 3, 0)]
    people = [person_at(table.seats, seat) for seat in order]
    context = {"people": people, "seat": table.seat_of(player_id), "by_bots": by_bots}
    return render(request, "play/last_hand.html", context | _cards(hand, order))


def _cards(hand: rules.Hand, order: list[rules.Seat]) -> dict[str, object]:
    contract = hand.calls.contract
    assert contract
    dealt = hand.deal.all_eight(contract.taker)
    judged = judge_cards(hand.rules, contract, dealt, hand.every_trick)
    return {
        "contract": contract,
        "dealt": {seat: in_order(dealt[seat], dealt[seat], contract.trump) for seat in order},
        "tricks": [[(t.card_of(s), s == t.leader) for s in order] for t in hand.every_trick if t.cards],
        "winners": {trick.best(contract.trump) for trick in hand.tricks},
        "fouls": {card.trick[-1] for card in judged if card.foul},
    }
