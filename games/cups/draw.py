"""The start of a cup: pairing those who came alone, and laying out every tie."""

from itertools import islice
from random import SystemRandom

from django.utils.translation import gettext_lazy as _

from games.core.declined import Declined

from .bracket import GO_ON, all_play_all, first_round, knockout_rounds
from .models import Cup, Pair, Stage, Tie

FILLED_TO = 4  # pairs, where bots are allowed
_random = SystemRandom()


def draw(cup: Cup) -> None:
    """With the cup locked, inside a transaction that a refusal undoes."""
    pairs = list(cup.pairs.exclude(name="")) if cup.real_cards else _pair_everyone(cup)
    if pairs and cup.allows_bots and not cup.real_cards:
        pairs += [cup.pairs.create(is_bots=True) for _each in range(FILLED_TO - len(pairs))]
    if len(pairs) < 2:
        raise Declined(_("A cup needs two pairs at least."))
    _random.shuffle(pairs)
    pools = -(-len(pairs) // cup.pool_size) if cup.pool_size and len(pairs) > 2 else 0
    for drawn, pair in enumerate(pairs):
        pair.drawn, pair.pool = drawn, drawn % pools if pools else None
    Pair.objects.bulk_update(pairs, ["drawn", "pool"])

    ties = [
        Tie(round=round_, number=number, pool=pool, pair_0_id=one, pair_1_id=other)
        for pool in range(pools)
        for round_, meetings in enumerate(all_play_all([pair.pk for pair in pairs[pool::pools]]))
        for number, (one, other) in enumerate(meetings)
    ]
    first, counts = (
        max((tie.round + 1 for tie in ties), default=0),
        knockout_rounds(GO_ON * pools or len(pairs)),
    )
    knockout = [
        Tie(round=first + n, number=number) for n, count in enumerate(counts) for number in range(count)
    ]
    for tie, sides in zip(
        knockout, () if pools else first_round([one.pk for one in pairs], counts[0]), strict=False
    ):
        tie.pair_0_id, tie.pair_1_id = sides
    final = knockout[-1]
    if cup.third_place and len(counts) > 1:
        knockout.append(Tie(round=final.round, number=1, is_third=True))
    for tie in (*ties, *knockout):
        tie.cup, tie.best_of = cup, max(cup.best_of, cup.final_best_of * (tie is final))
    Tie.objects.bulk_create([*ties, *knockout])
    cup.stage = Stage.RUNNING


def _pair_everyone(cup: Cup) -> list[Pair]:
    """Someone whose partner has not come counts as alone. Without bots, the last may be left over."""
    whole = [pair for pair in cup.pairs.prefetch_related("entrants") if len(pair.entrants.all()) == 2]
    cup.pairs.exclude(pk__in=[pair.pk for pair in whole]).delete()
    alone = list(cup.entrants.filter(pair=None))
    alone = alone if cup.allows_bots else alone[: len(alone) // 2 * 2]
    waiting = iter(_random.sample(alone, len(alone)))
    while partners := list(islice(waiting, 2)):
        whole.append(pair := cup.pairs.create())
        for place, entrant in enumerate(partners):
            cup.entrants.filter(pk=entrant.pk).update(pair=pair, place=place)
    return whole
