from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from engine import rules
from engine.rules import Seat, Team, sawa_leads, seat_view
from games.core.declined import Declined
from games.core.modes import Mode, register_mode
from games.core.state import TableInfo, TableState
from games.models import Match, Table
from games.play.modes import Casual

from .drawing import DEALS
from .entries import MODE, may_see_cards_of, next_deal
from .models import DealMatch, DealSet
from .replies import reply_at_table


class AtTable(NamedTuple):
    deal_id: int
    number: int
    of: int
    slug: str  # the set's
    day: date | None
    is_practice: bool
    has_next: bool


@register_mode
class SetDealMode(Mode):
    """One deal of a day or of a challenge."""

    name = MODE
    rematch_as = Casual
    target = None
    has_proof = has_clock = allows_watchers = allows_newcomers = counts_in_stats = False
    actions = {"next-deal": next_deal}

    def early_winner(self, game: rules.Match) -> Team | None:
        return int(game.score[1] > game.score[0])

    async def bot_move(self, state: TableState, seat: Seat) -> str | None:
        view = seat_view(state.hand, seat)
        if len(view.legal) == 1 or sawa_leads(view):  # there is nothing to choose
            return None
        assert isinstance(state.table.details, AtTable)
        return await reply_at_table(state.table.details.deal_id, state.hand)

    def allows_hints(self, state: TableState) -> bool:
        return False

    def shows_cards_to(self, match: Match, player_id: int | None) -> bool:
        if match.conceded:  # it goes on from where it stopped
            return False
        return may_see_cards_of(DealSet.objects.get(deals=match.of_set.deal_id), player_id)

    def opens_cards_at(self, match: Match) -> str | None:
        return DealSet.objects.get(deals=match.of_set.deal_id).get_absolute_url()

    def seated(self, table: Table, player_id: int, giver_id: int | None) -> None:
        raise Declined(_("These deals are one player's own. To go on with them on another device, sign in."))

    def load(self, table: Table) -> AtTable | None:
        played = DealMatch.objects.select_related("deal__deal_set", "entry").filter(pk=table.match_id).first()
        if played is None:
            return None
        deal, entry = played.deal, played.entry
        is_practice, has_next = not (entry and entry.counts), entry is not None and deal.number < DEALS
        return AtTable(
            deal.pk, deal.number, DEALS, deal.deal_set.slug, deal.deal_set.day, is_practice, has_next
        )

    def panel_extra(
        self, table: TableInfo, winner: Team | None, player_id: int | None, away: frozenset[int]
    ) -> AtTable | None:
        return table.details if isinstance(table.details, AtTable) else None

    def is_resumable(self, table: Table) -> bool:
        """The home page leads back to the set instead."""
        return False
