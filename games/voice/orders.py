"""What one page is told: who is in voice, and whom it may play.

The listener's page carries this out, so silencing someone never depends on their own page.
"""

from engine.rules import SEATS, Seat
from games.core.state import TableInfo, TableState

from .ice import configuration, has_relay
from .roster import Caller

Orders = dict[str, object]


def needs_everyone(state: TableState) -> bool:
    """While a rated match is being played, partners may not talk unless both opponents listen."""
    return state.progress is not None and state.progress.rated and state.progress.winner is None


def lacks_a_relay(table: TableInfo) -> bool:
    """Browsers that connect directly learn each other's addresses, which is for friends only."""
    return table.was_public and not has_relay()


def orders_for(
    state: TableState, callers: dict[Seat, Caller], player: int | None, me: Caller | None, now: float
) -> Orders:
    table = state.table
    present = {number: occupant for number, occupant in enumerate(table.seats) if occupant.player}
    present |= {number: one for number, caller in callers.items() if (one := table.talker(caller.player))}
    seat = next((number for number, one in present.items() if one.player == player), None)
    own = table.talker(player)
    ignores = own.ignores if own else frozenset()
    closed = needs_everyone(state) and sum(caller.ready for caller in callers.values()) < len(SEATS)

    def person(number: Seat) -> Orders:
        occupant, caller = present[number], callers.get(number)
        mic = caller is not None and caller.mic and occupant.muted_until <= now
        seen = {
            "seat": number,
            "name": occupant.name,
            "avatar": occupant.avatar,
            "in": bool(caller),
            "mic": mic,
        }
        if me is None or caller is None or number == seat:
            return seen
        ignored = caller.player in ignores
        play = mic and not (closed or ignored)
        return seen | {"id": caller.id, "player": caller.player, "ignored": ignored, "play": play}

    has_company = table.among_people or state.progress is None or len(table.members) > 1
    return {
        "seat": seat,
        "offered": own is not None and has_company and not lacks_a_relay(table),
        "direct": not has_relay(),
        "closed": closed,
        "silenced": own is not None and own.muted_until > now,
        "people": [person(number) for number in sorted(present)],
        "me": me.id if me else None,
        "ice": configuration(me.player, now) if me else None,
    }
