"""A player's level against the computer, from matches won alone and without hints. It never falls."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef
from django.utils.functional import Promise

from accounts.models import Player
from engine.bots import Level
from games.models import Participant
from games.screen.words import SKILLS

from .models import Outcome

#: What each level from the second on asks for: so many wins against these bots or stronger ones.
STEPS = (
    *((Level.EASY, wins) for wins in (1, 3)),
    *((Level.NORMAL, wins) for wins in (1, 3, 6)),
    *((Level.EXPERT, wins) for wins in (1, 3, 10, 25)),
)


class BotLevel(NamedTuple):
    number: int
    against: Promise | None = None  # for the next level; none at the top
    wins: int = 0
    needed: int = 0
    top: int = len(STEPS) + 1


def bot_level_of(player: Player) -> BotLevel:
    company = Participant.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    won = player.participations.filter(~Exists(company), result__outcome=Outcome.WON)
    by_level = dict(won.values_list("match__earned_level").annotate(Count("pk")))
    for number, (level, needed) in enumerate(STEPS, 1):
        wins = sum(by_level.get(each, 0) for each in list(Level)[list(Level).index(level) :])
        if wins < needed:
            return BotLevel(number, SKILLS[level], wins, needed)
    return BotLevel(len(STEPS) + 1)
