"""A mode answers all that differs between kinds of match. The answers here are those of an ordinary one."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from django.http import HttpRequest, HttpResponse

from accounts.models import Player
from engine import rules
from engine.bots import Level
from engine.rules import Card, Seat, Team, partner_of
from engine.rules.scoring import TARGET
from engine.shuffle import shuffled_deck
from games.models import Match, Table

if TYPE_CHECKING:
    from .presence import Presence
    from .state import TableInfo, TableState, Waiter


class Timer(NamedTuple):
    """Calls `action(table_id, *arguments)` at a time, on every process that has the table open."""

    at: float
    action: Callable[..., None]
    arguments: tuple[Any, ...] = ()
    gives_up_on_someone: bool = False  # if so, it waits again after the server has been slow


class Mode:
    #: Stored with each table and match, so it must never change. A template in a folder of this name stands
    #: in for the one in games/, such as NAME/table.html or NAME/panels/ending.html.
    name: ClassVar[str]
    rematch_as: ClassVar[type["Mode"] | None] = None  # by default, the same mode

    has_proof = True  # its decks come from the fair shuffle, whose key is published as each hand ends
    has_clock = True
    target: int | None = TARGET  # for the score sheet to name
    allows_watchers = True
    allows_newcomers = True  # in a seat that has no player, during the match
    counts_in_stats = True
    has_replay = True
    has_rematch = True
    is_matchmade = False
    kept_for: timedelta | None = None  # a running match with nobody there; by default, by its people

    #: What a page may ask with `do`, seated or not. Each is called with the table's id, the player's, and
    #: whatever follows a colon.
    actions: ClassVar[Mapping[str, Callable[[int, int | None, str], None]]] = {}

    # The match. Those that take a state run on the event loop, and must not query.

    def deck(self, match: Match, hand_number: int) -> tuple[Card, ...]:
        """Asked only of a mode that has no proof."""
        return tuple(shuffled_deck())

    def early_winner(self, game: rules.Match) -> Team | None:
        """Asked as each hand ends. A team ends the match. None lets it go on, to 152 at most."""
        return None

    def check_move(self, state: "TableState", move: str) -> None:
        """May raise `Declined` at a person's move."""

    async def bot_move(self, state: "TableState", seat: Seat) -> str | None:
        """A move of the mode's own choosing, or None to let the bot think."""
        return None

    def bot_level(self, state: "TableState", seat: Seat) -> Level:
        table, occupant = state.table, state.table.seats[seat]
        if state.progress and state.progress.rated:  # idling must not pay
            return Level.NORMAL
        stands_in = occupant.player is not None or occupant.vacated
        is_partner = table.seats[partner_of(seat)].player is not None
        return Level.EXPERT if stands_in or is_partner else Level(table.level)

    def allows_hints(self, state: "TableState") -> bool:
        """To someone who plays alone."""
        return True

    def deals_by_itself(self, state: "TableState") -> bool:
        """Whether the score sheet closes by itself."""
        return True

    def timers(self, state: "TableState", presence: "Presence", now: float) -> Iterable[Timer]:
        return ()

    def is_rated(self, table: Table) -> bool:
        return False

    def shows_cards_to(self, match: Match, player_id: int | None) -> bool:
        """Once the match is over: in its record, replay and review, and in an export."""
        return True

    def opens_cards_at(self, match: Match) -> str | None:
        """The page where someone to whom the cards are not shown can earn the sight of them."""
        return None

    # The table. These run inside the action's transaction, with the table locked.

    def match_began(self, table: Table, match: Match) -> None:
        pass

    def between_matches(self, table: Table, away: frozenset[int]) -> None:
        """Before a start or a rematch. It may change who sits where."""

    def left(self, table: Table, player_id: int) -> None:
        """Someone has given up their place."""

    def seated(self, table: Table, player_id: int, giver_id: int | None) -> None:
        """Someone has sat down, or has been handed `giver_id`'s seat."""

    def may_bar(self, table: Table, player_id: int) -> bool:
        """Whether someone whom the host removes is also kept from sitting down again."""
        return True

    def keeps_out(self, table: Table, player_id: int) -> bool:
        return False

    def set_up(self, table: Table, choices: Mapping[str, Any]) -> None:
        """The host has sent the waiting room's form."""

    # Its pages.

    def load(self, table: Table) -> Hashable:
        """Whatever else the live table needs from the database. It becomes `state.table.details`."""
        return None

    def line(self, table: Table) -> list["Waiter"]:
        """Those who come first to a free seat, in order. The mode's timers seat them."""
        return []

    def tables_beside(self, table: Table) -> list[int]:
        """The others that share its line and its chat."""
        return []

    def members(self, table: Table) -> Iterable[Player]:
        """Those who may talk at it without a seat."""
        return ()

    def panel_extra(
        self, table: "TableInfo", winner: Team | None, player_id: int | None, away: frozenset[int]
    ) -> Hashable:
        """For the mode's own templates. It becomes `extra` in each panel that changes once a hand."""
        return None

    def is_resumable(self, table: Table) -> bool:
        """Whether the home page leads back to it."""
        return True

    def admits_by_code(self, table: Table, player_id: int | None) -> bool:
        """To a private match that has begun, with nobody's consent."""
        return False

    def table_view(self, request: HttpRequest, table: Table) -> HttpResponse | None:
        """Stands in for the table's page."""
        return None

    def sit_view(self, request: HttpRequest, table: Table) -> HttpResponse | None:
        """Stands in for the form that takes a seat."""
        return None


modes: dict[str, Mode] = {}

AnyMode = TypeVar("AnyMode", bound=type[Mode])


def register_mode(mode: AnyMode) -> AnyMode:
    assert mode.name not in modes, f"two modes are named {mode.name}"
    modes[mode.name] = mode()
    return mode


def mode_of(row: Table | Match) -> Mode:
    return modes[row.mode]
