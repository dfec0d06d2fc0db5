"""A table as a process remembers it: an immutable fold over the stored log."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from accounts.models import Player
from engine.rules import Hand, Match, Pair, Result, Rules, Seat, Team
from games import models
from games.models import MadeBy, Stage

from .chains import Chain
from .modes import Mode

#: Moves that the table makes for everyone, so they say nothing of who is at the screen.
UNASKED = (MadeBy.LAST_CARD, MadeBy.SAWA, MadeBy.CLOSE)


class Person(NamedTuple):
    """Whoever holds a seat. A bot has no name here: each reader gets it in their own language."""

    seat: Seat
    name: str
    avatar: str
    mark: str = ""  # only beside someone of the same name


def bot_face(seat: Seat) -> str:
    return f"bot-{seat}"


class Waiter(NamedTuple):
    """Someone who waits for a seat."""

    player: int
    name: str
    avatar: str
    since: float
    mark: str = ""
    wants: int | None = None  # as a partner


class SeatInfo(NamedTuple):
    player: int | None
    name: str
    avatar: str
    vacated: bool = False
    covered: bool = False
    votes: frozenset[str] = frozenset()
    taken_at: float = 0
    voted_at: float = 0
    muted_until: float = 0
    ignores: frozenset[int] = frozenset()  # never to be shown to anyone else
    mark: str = ""
    newcomer: Waiter | None = None
    past_players: frozenset[int] = frozenset()
    picking_until: float = 0
    slug: str = ""

    @property
    def in_person(self) -> bool:
        return self.player is not None and not self.covered


def member_info(player: Player) -> SeatInfo:
    muted_until = player.muted_until.timestamp() if player.muted_until else 0
    return SeatInfo(player.pk, player.name, player.avatar, muted_until=muted_until)


def seat_info(seat: models.Seat) -> SeatInfo:
    player, newcomer, since = seat.player, seat.newcomer, seat.taken_at.timestamp()
    return SeatInfo(
        seat.player_id,
        player.name if player else "",
        player.avatar if player else "",
        seat.vacated,
        seat.covered,
        frozenset(seat.votes),
        since,
        seat.voted_at.timestamp() if seat.voted_at else 0,
        player.muted_until.timestamp() if player and player.muted_until else 0,
        newcomer=Waiter(newcomer.pk, newcomer.name, newcomer.avatar, since) if newcomer else None,
        picking_until=seat.picking_until.timestamp() if seat.picking_until else 0,
        slug=player.slug if player else "",
    )


class Knocker(NamedTuple):
    id: int
    name: str


class TableInfo(NamedTuple):
    id: int
    slug: str
    code: str | None
    version: int
    host: int | None
    rules: Rules
    clock: int
    speed: str
    seats: tuple[SeatInfo, ...]
    paused_at: float | None
    resumed_at: float
    public: bool
    watchable: bool
    barred: frozenset[int]
    mode: Mode
    details: Hashable = None  # the mode's own
    level: str = "normal"
    restored_at: float = 0
    was_public: bool = False
    knocks: tuple[Knocker, ...] = ()
    allows_newcomers: bool = True  # as the host has it
    line: tuple[Waiter, ...] = ()
    beside: tuple[int, ...] = ()  # the tables that share its line and its chat
    members: tuple[SeatInfo, ...] = ()  # who may talk without a seat

    @property
    def players(self) -> set[int]:
        """Those for whom the match goes on: the seated, and those who sit from the next deal."""
        newcomers = {seat.newcomer.player for seat in self.seats if seat.newcomer}
        return newcomers.union(seat.player for seat in self.seats if seat.player)

    @property
    def among_people(self) -> bool:
        return [seat.player or seat.newcomer for seat in self.seats].count(None) < 3

    @property
    def expects_company(self) -> bool:
        """If not, its page does without what only company needs."""
        return self.code is not None or self.among_people

    @property
    def stands_alone(self) -> bool:
        """Whether its version tells of every change. A knock lapses, and a mode's details lie elsewhere."""
        return not (self.details or self.knocks)

    def talker(self, player: int | None) -> SeatInfo | None:
        """Someone who is in the chat, and may be in voice."""
        return next((one for one in (*self.seats, *self.members) if player and one.player == player), None)

    def seat_of(self, player: int | None) -> Seat | None:
        for seat, occupant in enumerate(self.seats):
            if player and occupant.player == player:
                return seat
        return None


class LoggedMove(NamedTuple):
    """A move in the log."""

    seat: Seat
    token: str
    made_by: str


def ended_by_sawa(moves: Sequence[LoggedMove]) -> bool:
    return bool(moves) and moves[-1].made_by == MadeBy.SAWA


class Progress(NamedTuple):
    """What everyone may know of the match."""

    match_id: int
    slug: str
    hand_id: int
    hand_number: int  # 0 until the first deal
    first_seq: int  # of this hand
    moved_at: float  # when the last move was made, or the hand dealt
    score: Pair
    results: tuple[Result, ...]
    winner: Team | None
    conceded: bool
    rated: bool
    timed_out: frozenset[Seat]  # whose latest choice, in any hand, was left to the clock
    entries: tuple[LoggedMove, ...] = ()  # this hand's
    final_seats: tuple[SeatInfo, ...] = ()  # who played it to its end, if seats may have changed hands since

    @property
    def seq(self) -> int:
        return self.first_seq + len(self.entries)


class Position(NamedTuple):
    """How far a table has got. A move names the position that it answers."""

    match_id: int
    seq: int


class TableState(NamedTuple):
    table: TableInfo
    progress: Progress | None = None  # none in the waiting room
    game: Match | None = None  # holds the hidden cards
    chains: tuple[Chain, ...] = ()  # hold the keys; none in a match that has no proof

    @property
    def hand(self) -> Hand:
        assert self.game
        assert self.game.hand
        return self.game.hand

    @property
    def shuffling(self) -> Chain | None:
        """The shuffle that the next deal is waiting for."""
        running = self.progress is not None and self.progress.winner is None
        return next((chain for chain in self.chains if running and chain.stage != Stage.DEALT), None)

    @property
    def has_hand_in_play(self) -> bool:
        progress = self.progress
        return bool(progress and progress.hand_number and progress.winner is None and not self.hand.result)

    def picker(self, now: float) -> Seat | None:
        """Who is holding the table while they pick a card for Qayd."""
        holders = (seat for seat, occupant in enumerate(self.table.seats) if occupant.picking_until > now)
        return next(holders, None) if self.table.rules.free_play and self.has_hand_in_play else None

    @property
    def seen(self) -> Position:
        return Position(self.progress.match_id, self.progress.seq) if self.progress else Position(0, 0)

    def after(self, entries: Sequence[LoggedMove], at: float) -> "TableState":
        """The state after more moves. Raises the engine's `Refusal` if one is not legal."""
        assert self.game
        assert self.progress
        game, progress = self.game, self.progress
        timed_out = progress.timed_out
        for seat, token, made_by in entries:
            game = game.after(seat, token)
            if made_by not in UNASKED:
                timed_out = timed_out | {seat} if made_by == MadeBy.CLOCK else timed_out - {seat}
        progress = progress._replace(entries=(*progress.entries, *entries), moved_at=at, timed_out=timed_out)
        if game.hand and game.hand.result:
            results = (*progress.results, game.hand.result)
            winners = progress.winner, self.table.mode.early_winner(game), game.winner
            winner = next((team for team in winners if team is not None), None)
            progress = progress._replace(score=game.score, results=results, winner=winner)
        return self._replace(progress=progress, game=game)

    def timed_out_last(self, seat: Seat) -> bool:
        return self.progress is not None and seat in self.progress.timed_out
