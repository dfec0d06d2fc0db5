"""A cup as its pages show it. It is read once, and serves every viewer."""

from datetime import UTC, datetime
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from games.core.stored import load_rules
from games.core.uptime import up_since
from games.scorekeeper.writing import score_of

from .bracket import GO_ON, pool_tables
from .models import AT_A_TABLE, Cup, Entrant, Pair, Stage, State, Tie
from .ties import walkover_at

ACTS_SHOWN = 100


class Round(NamedTuple):
    number: int
    name: str
    at: datetime | None
    ties: list[Tie]

    @property
    def is_over(self) -> bool:
        return all(tie.is_decided for tie in self.ties)


class Own(NamedTuple):
    """Where one viewer stands."""

    standing: str  # empty for someone who has not entered
    pair: str = ""  # its slug
    table: str = ""  # its address
    at: datetime | None = None  # of a walkover, or else of their next round


class Board:
    def __init__(self, cup: Cup) -> None:
        self.cup, self.rules, self.up = cup, load_rules(cup.rules), up_since()
        self.entrants = list(cup.entrants.select_related("player"))
        self.pairs = {
            pair.pk: pair for pair in cup.pairs.all() if bool(pair.name) == cup.real_cards or not cup.is_live
        }
        self.ties = list(cup.ties.select_related("table__match", "sheet"))
        self.acts = list(cup.acts.order_by("-pk")[:ACTS_SHOWN])
        self.scores = {tie.pk: score for tie in self.ties if (score := _score(tie))}

    @cached_property
    def players(self) -> dict[tuple[int | None, int], Player]:
        return {(one.pair_id, one.place): one.player for one in self.entrants}

    @cached_property
    def alone(self) -> list[Entrant]:
        return [] if self.cup.real_cards else [one for one in self.entrants if one.pair_id is None]

    def names(self, pair: Pair) -> list[str]:
        if self.cup.real_cards:
            return [pair.name or "…"]
        is_bot = self.cup.allows_bots and self.cup.stage != Stage.OPEN
        found = [self.players.get((pair.pk, place)) for place in (0, 1)]
        if pair.is_bots:
            return [_("Computers %(number)s") % {"number": pair.drawn + 1}]
        return [one.name if one else _("The computer") if is_bot and any(found) else "…" for one in found]

    def rounds(self) -> list[Round]:
        last = self.ties[-1].round if self.ties else 0

        def name(tie: Tie) -> str:
            named = (_("The final"), _("The semi-finals"), _("The quarter-finals"))
            if tie.pool is None and last - tie.round < len(named):
                return named[last - tie.round]
            return _("Round %(number)s") % {"number": tie.round + 1}

        by_round = [list(ties) for _round, ties in groupby(self.ties, lambda tie: tie.round)]
        return [Round(ties[0].round, name(ties[0]), self._time_of(ties[0].round), ties) for ties in by_round]

    def pools(self) -> list[list[tuple[int, int, int, bool]]]:
        """Each pair with its ties played and won, and whether that takes it on."""
        tables = pool_tables(list(self.pairs.values()), self.ties)
        return [[(*place, rank < GO_ON) for rank, place in enumerate(table)] for table in tables]

    def own(self, player_id: int | None) -> Own:
        entrant = next((one for one in self.entrants if one.player_id == player_id), None)
        if entrant is None or not self.cup.is_live or self.cup.real_cards:
            return Own("")
        if entrant.pair_id is None:
            return Own("alone" if self.cup.stage == Stage.OPEN else "reserve")
        slug = self.pairs[entrant.pair_id].slug
        if self.cup.stage == Stage.OPEN:
            return Own("paired" if (entrant.pair_id, 1 - entrant.place) in self.players else "awaiting", slug)
        ahead = [tie for tie in self.ties if entrant.pair_id in tie.sides and not tie.is_decided]
        for tie in ahead:
            if tie.table and tie.state in AT_A_TABLE:
                is_awaited = tie.state == State.CALLED and not self.cup.held_at
                at = walkover_at(tie, self.up) if is_awaited else None
                return Own("called", slug, tie.table.get_absolute_url(), at)
        if ahead or any(tie.pool is not None and not tie.is_decided for tie in self.ties):
            return Own("waiting", slug, at=self._time_of(ahead[0].round) if ahead else None)
        return Own("out", slug)

    def _time_of(self, round_: int) -> datetime | None:
        at = self.cup.round_times.get(str(round_))
        return datetime.fromtimestamp(at, UTC) if at else None


def _score(tie: Tie) -> tuple[int, int] | None:
    """Of the match in play."""
    if tie.state != State.PLAYING:
        return None
    if tie.sheet:
        return score_of(tie.sheet.matches.latest("pk"))
    match = tie.table.match if tie.table else None
    return (match.score_0, match.score_1) if match else None
