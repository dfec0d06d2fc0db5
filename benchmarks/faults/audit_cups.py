"""A cup's bracket agrees with its matches, and has one champion."""

from collections import Counter
from collections.abc import Iterator

from games.cups.models import Cup, Stage, State, Tie
from games.models import Match


def faults_in_cups(slugs: list[str]) -> Iterator[str]:
    for slug in slugs:
        yield from (f"cup {slug} {fault}" for fault in _in_cup(Cup.objects.get(slug=slug)))
    if Match.objects.filter(mode="cup", in_cup=None).exists():
        yield "a match at a cup's table belongs to no tie"


def _in_cup(cup: Cup) -> Iterator[str]:
    if cup.stage != Stage.OVER:
        yield "did not finish"
        return
    ties = list(cup.ties.all())
    for tie in ties:
        yield from (f"has tie {tie.pk} {fault}" for fault in _in_tie(tie))
    knockout = {(tie.round, tie.number): tie for tie in ties if tie.pool is None}
    for (round_, number), tie in knockout.items():
        feeders = [knockout.get((round_ - 1, n if tie.is_third else 2 * number + n)) for n in (0, 1)]
        if all(feeders) and tie.sides != tuple(
            one.loser_id if tie.is_third else one.winner_id for one in feeders
        ):
            yield f"has tie {tie.pk} between pairs that did not earn it"
    entered = {pair for tie in knockout.values() for pair in tie.sides if pair}
    if entered - {tie.loser_id for tie in knockout.values()} != {cup.champion_id}:
        yield "does not have its one unbeaten pair as champion"
    wins = Counter(tie.winner_id for tie in ties if tie.pool is not None)
    pairs = list(cup.pairs.all())
    for left in (pair for pair in pairs if pair.pk not in entered):
        ahead = [wins[one.pk] for one in pairs if one.pool == left.pool and one.pk in entered]
        if left.pool is None or min(ahead, default=-1) < wins[left.pk]:
            yield f"left pair {left.pk} out of its knockout"


def _in_tie(tie: Tie) -> Iterator[str]:
    matches = list(Match.objects.filter(in_cup__tie=tie).order_by("pk"))
    wins = [match.winner for match in matches]
    if tie.state == State.BYE and not all(tie.sides) and not matches:
        return
    if tie.state != State.PLAYED:
        yield f"as {tie.state}, though everyone came"
    elif wins != tie.wins or wins[-1] != tie.winner or wins.count(tie.winner) != tie.best_of // 2 + 1:
        yield f"won by team {tie.winner}, though its matches went {wins}"
    entrants = set(tie.cup.entrants.filter(pair__in=tie.sides).values_list("player", "pair"))
    for match in matches:
        if {(one.player_id, tie.sides[one.seat % 2]) for one in match.participants.all()} - entrants:
            yield "played by others than its pairs"
