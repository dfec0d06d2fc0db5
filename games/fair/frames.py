"""What a page is told of the shuffle. This is the one door for keys and randomness."""

from typing import Any

from engine.fair.proof import dump_shuffle
from games.core.chains import Chain
from games.core.state import TableState
from games.models import Stage
from games.screen.scene import may_watch


def frame_for(state: TableState, player: int | None) -> dict[str, Any]:
    progress, seat = state.progress, state.table.seat_of(player)
    between = is_between_matches(state)
    if progress is None or not state.table.mode.has_proof or not may_watch(state.table, player):
        return {"match": None, "seat": seat, "between": between}
    ended = hands_ended(state)
    return {
        "match": progress.match_id,
        "seat": seat,
        "between": between,
        "restored": state.table.restored_at,
        "ended": ended,
        "redeals": [n for n, result in enumerate(progress.results, 1) if result.outcome == "kawesh"],
        "shuffles": [_public(chain, ended) for chain in state.chains],
    }


def is_between_matches(state: TableState) -> bool:
    return state.progress is None or state.progress.winner is not None


def hands_ended(state: TableState) -> int:
    """A concession ends the hand in play too."""
    progress = state.progress
    if progress is None:
        return 0
    return len(progress.results) if progress.winner is None else progress.hand_number


def _public(chain: Chain, ended: int) -> dict[str, Any]:
    shuffle = chain.shuffle
    if chain.stage != Stage.DEALT:  # nobody learns another's randomness while they could still hold back
        hidden = tuple(given._replace(randomness=None) for given in shuffle.contributions)
        shuffle = shuffle._replace(contributions=hidden)
    hands = range(chain.first_hand, min(ended, chain.last_hand) + 1)
    # The latest key gives the earlier ones.
    return {**dump_shuffle(shuffle), "stage": chain.stage, "key": chain.key(hands[-1]) if hands else None}
