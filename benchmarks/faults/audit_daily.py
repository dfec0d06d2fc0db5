"""Each player has one daily result, which their four matches bear out, against the same experts."""

from collections import Counter
from collections.abc import Iterator

from games.daily.drawing import DEALS, SEAT
from games.daily.models import DealMatch, Entry, Tally


def faults_in_daily(players: list[int]) -> Iterator[str]:
    entries, tallies = list(Entry.objects.select_related("player")), Counter()
    if sorted(entry.player_id for entry in entries) != sorted(players):
        yield "a player does not have exactly one daily entry"
    for entry in entries:
        played = entry.matches.order_by("deal__number")
        deals = list(played.values_list("deal__number", "match__score_0", "match__score_1"))
        margins = [ours - theirs for _number, ours, theirs in deals]
        if [number for number, *_score in deals] != list(range(1, DEALS + 1)):
            yield f"entry {entry.pk} does not have each deal once"
        elif not (entry.finished_at and entry.counts) or (entry.margins, entry.total) != (
            margins,
            sum(margins),
        ):
            yield f"entry {entry.pk} does not have the result of its matches"
        elif entry.is_listed != (entry.player.user_id is not None):
            yield f"entry {entry.pk} is wrongly in or out of the ranking"
        tallies.update((entry.deal_set_id, *each) for each in enumerate([entry.total, *entry.margins]))
    rows = Tally.objects.values_list("deal_set", "number", "margin", "entries")
    if {row[:3]: row[3] for row in rows} != tallies:
        yield "the daily tallies are not those of the entries"
    yield from _in_replies()


def _in_replies() -> Iterator[str]:
    replies: dict[tuple[object, ...], str] = {}
    for played in DealMatch.objects.select_related("match"):
        position: tuple[object, ...] = (played.deal_id,)
        for seat, move in played.match.moves.values_list("seat", "token"):
            if seat != SEAT and replies.setdefault(position, move) != move:
                yield f"match {played.pk} got another reply than an earlier one in the same position"
            position += (move,)
