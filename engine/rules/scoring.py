"""From what each team took to what each team scores."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from .cards import Card
from .contract import GAHWA, Contract
from .presets import Rules
from .projects import BALOOT_CARD_POINTS, CARD_POINTS
from .seats import Pair, Seat, Team, by_team, team_of

TARGET = 152
LAST_TRICK = 10
BALOOT_GAME_POINTS = 2
REVERSE_KABOOT = 88


class Takings(NamedTuple):
    """Everything that the score of a played hand depends on."""

    contract: Contract
    card_points: Pair  # from tricks, the last trick's 10 included
    last_trick: Team = 0
    projects: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # the kinds that each team counts
    baloot: Team | None = None
    kaboot: Team | None = None
    first_bought_on_ace: bool = False

    def project_points(self, team: Team) -> int:
        return sum(CARD_POINTS[kind] for kind in self.projects[team])

    def raw_total(self, team: Team) -> int:
        baloot = BALOOT_CARD_POINTS * (self.baloot == team)
        return self.card_points[team] + self.project_points(team) + baloot


class Qayd(NamedTuple):
    """An accusation, with what shows it right or wrong."""

    caller: Seat
    accused: Seat
    foul: str | None  # its kind, or None for a wrong call
    trick: tuple[Card, ...]  # as far as the card that was named; none for a Sawa
    held: tuple[Card, ...]  # by the accused, at that moment
    evidence: tuple[Card, ...]  # what they had to play instead, or what could have beaten their Sawa
    stake: int = 0  # the penalty, before projects and Baloot
    as_kaboot: bool = False


class Result(NamedTuple):
    outcome: Literal["played", "passed", "kawesh", "qayd"]
    points: Pair = (0, 0)
    winner: Team | None = None
    takings: Takings | None = None  # after a Qayd, as far as the hand had got
    qayd: Qayd | None = None


def all_card_points(contract: Contract) -> int:
    return 162 if contract.game == "hokm" else 130


def score_hand(rules: Rules, takings: Takings) -> Result:
    """`possible.why_impossible` checks takings that come from people more closely."""
    if sum(takings.card_points) != all_card_points(takings.contract):
        raise ValueError(f"the card points must add up to {all_card_points(takings.contract)}")
    totals = _totals(takings)
    winner = _decide(rules, takings, totals)
    return Result("played", _award(rules, takings, totals, winner), winner, takings)


def score_qayd(rules: Rules, takings: Takings, qayd: Qayd, has_honest_trick: Collection[Team]) -> Result:
    contract = takings.contract
    winner = team_of(qayd.caller if qayd.foul else qayd.accused)
    if contract.level == GAHWA:
        return Result("qayd", by_team(winner, TARGET, 0), winner, takings, qayd._replace(stake=TARGET))
    stake = _hand_worth(contract) * contract.level
    kaboot = 0 if 1 - winner in has_honest_trick else _kaboot(rules, takings._replace(kaboot=winner))
    qayd = qayd._replace(stake=max(stake, kaboot), as_kaboot=kaboot > stake)
    projects = _convert(contract, takings.project_points(0) + takings.project_points(1))
    points = list(by_team(winner, qayd.stake + projects * min(contract.level, 2), 0))
    if takings.baloot is not None:
        points[winner if rules.baloot_to_winners else takings.baloot] += BALOOT_GAME_POINTS
    return Result("qayd", (points[0], points[1]), winner, takings, qayd)


def _hand_worth(contract: Contract) -> int:
    return 16 if contract.game == "hokm" else 26


def _convert(contract: Contract, card_points: int) -> int:
    """Card points as game points. A last digit of 5 rounds down in Hokm and stays in Sun."""
    tens = (card_points + 4) // 10
    if contract.game == "hokm":
        return tens
    return 2 * tens + (card_points % 10 == 5)


def _totals(takings: Takings) -> Pair:
    contract = takings.contract
    buyers = team_of(contract.buyer)
    counter = buyers if contract.level in (2, 4) else 1 - buyers
    converted = _convert(contract, takings.card_points[counter])
    tricks = by_team(counter, converted, _hand_worth(contract) - converted)

    def total(team: Team) -> int:
        projects = _convert(contract, takings.project_points(team))
        return tricks[team] + projects + BALOOT_GAME_POINTS * (takings.baloot == team)

    return total(0), total(1)


def _decide(rules: Rules, takings: Takings, totals: Pair) -> Team:
    if takings.kaboot is not None:
        return takings.kaboot
    buyers = team_of(takings.contract.buyer)
    defenders = 1 - buyers
    raw_lead = takings.raw_total(buyers) - takings.raw_total(defenders)
    if rules.decide_on_totals:
        return buyers if (totals[buyers] - totals[defenders], raw_lead) >= (0, 0) else defenders
    return buyers if raw_lead > 0 else defenders


def _award(rules: Rules, takings: Takings, totals: Pair, winner: Team) -> Pair:
    contract = takings.contract
    made = winner == team_of(contract.buyer)
    if contract.level == GAHWA:
        return by_team(winner, TARGET, 0)
    if made and contract.level == 1 and takings.kaboot is None:
        return totals

    swept_by_buyers = made and takings.kaboot is not None
    projects = takings.project_points(winner) + (0 if swept_by_buyers else takings.project_points(1 - winner))
    stake = _hand_worth(contract) * contract.level if takings.kaboot is None else _kaboot(rules, takings)
    winners, losers = stake + _convert(contract, projects) * min(contract.level, 2), 0

    if takings.baloot == winner:
        winners += BALOOT_GAME_POINTS
    elif takings.baloot is not None:
        if not rules.baloot_to_winners:
            losers += BALOOT_GAME_POINTS
        elif not swept_by_buyers:
            winners += BALOOT_GAME_POINTS
    return by_team(winner, winners, losers)


def _kaboot(rules: Rules, takings: Takings) -> int:
    contract = takings.contract
    if contract.game == "hokm":
        worth = 25
    elif rules.reverse_kaboot and takings.first_bought_on_ace and takings.kaboot != team_of(contract.buyer):
        worth = REVERSE_KABOOT
    else:
        worth = 44
    return worth * contract.level if rules.kaboot_multiplied else worth
