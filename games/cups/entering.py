"""Entering a cup, and leaving it."""

from django.utils.translation import gettext_lazy as _

from games.core.declined import Declined

from .locking import locked_cup, show_change
from .models import MOST_PAIRS, Cup, Entrant, Pair, Stage

MOST_RESERVES = 32
FULL = _("This cup is full.")
TAKEN = _("This invitation is no longer open. Ask your partner for a new link.")
HAS_BEGUN = _("The cup has begun, so that can no longer be changed.")


def enter(cup_id: int, player_id: int, *, with_partner: bool = False) -> None:
    """Alone, or to await a partner. After the draw, as a reserve."""
    with locked_cup(cup_id) as cup:
        if not cup.is_live or cup.real_cards:
            raise Declined(_("This cup takes no entries."))
        own, is_open = cup.entrants.filter(player=player_id).first(), cup.stage == Stage.OPEN
        if own and (own.pair_id or not (with_partner and is_open)):
            return
        alone = cup.entrants.filter(pair=None).exclude(player=player_id).count()
        places = 2 * cup.pairs.count() + alone + 1 + with_partner
        if places > 2 * MOST_PAIRS if is_open else alone >= MOST_RESERVES:
            raise Declined(FULL)
        pair = cup.pairs.create() if with_partner and is_open else None
        Entrant.objects.update_or_create(cup=cup, player_id=player_id, defaults={"pair": pair, "place": 0})
        show_change(cup)


def join_pair(pair: Pair, player_id: int) -> None:
    with locked_cup(pair.cup_id) as cup:
        others = list(cup.entrants.filter(pair=pair))
        if any(one.player_id == player_id for one in others):
            return
        if cup.stage != Stage.OPEN or len(others) != 1:
            raise Declined(TAKEN)
        for own in cup.entrants.filter(player=player_id):
            drop(cup, own)
        cup.entrants.create(player_id=player_id, pair=pair, place=1 - others[0].place)
        show_change(cup)


def withdraw(cup_id: int, player_id: int) -> None:
    with locked_cup(cup_id) as cup:
        if cup.is_live and (own := cup.entrants.filter(player=player_id).first()):
            drop(cup, own)
            show_change(cup)


def drop(cup: Cup, entrant: Entrant) -> None:
    """A running cup finds out for itself what that means for the pair."""
    entrant.delete()
    if cup.stage == Stage.OPEN:
        cup.pairs.filter(entrants=None, name="").delete()
