"""What the outcomes add up to. The two halves of a bout share their cards, so they are one sample."""

from collections.abc import Sequence
from math import ceil, inf, sqrt
from statistics import fmean

from .bouts import Outcome

Z = 1.96  # for 95%


def margin(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    """A's gain in game points a played hand, and half the width of its interval."""
    played, count = sum(outcome.played for outcome in outcomes), len(outcomes)
    mean = sum(outcome.margin for outcome in outcomes) / max(played, 1)
    if count < 2 or not played:
        return mean, inf
    scatter = sum((outcome.margin - mean * outcome.played) ** 2 for outcome in outcomes)
    return mean, Z * sqrt(scatter * count / (count - 1)) / played


def share_won(outcomes: Sequence[Outcome]) -> tuple[float, float, float]:
    """A's share of the matches, and the two ends of its Wilson interval.

    That takes each match as independent. Sharing cards makes a pair steadier, so it errs on the wide side.
    """
    count = 2 * len(outcomes)
    share, pull = sum(outcome.won for outcome in outcomes) / count, Z * Z / count
    middle, reach = share + pull / 2, Z * sqrt((share * (1 - share) + pull / 4) / count)
    return share, max((middle - reach) / (1 + pull), 0), (middle + reach) / (1 + pull)


def report(names: Sequence[str], outcomes: Sequence[Outcome]) -> list[str]:
    lines = []
    if deals := [outcome for outcome in outcomes if not outcome.is_match]:
        (mean, error), played = margin(deals), sum(deal.played for deal in deals)
        lines.append(
            f"Margin for A: {mean:+.2f} ± {error:.2f} game points a played hand "
            f"({len(deals)} deals from both sides, {played} hands played)"
        )
    if matches := [outcome for outcome in outcomes if outcome.is_match]:
        (share, least, most), count = share_won(matches), 2 * len(matches)
        lines.append(
            f"Matches won by A: {share * count:g} of {count}, {share:.1%} ({least:.1%} to {most:.1%})"
        )
    for name in dict.fromkeys(names):
        places = [place for place, other in enumerate(names) if other == name]
        times = sorted(1000 * s for outcome in outcomes for place in places for s in outcome.seconds[place])
        if times:
            p99 = times[ceil(0.99 * len(times)) - 1]
            lines.append(
                f"Time a move, {name}: mean {fmean(times):.2f} ms, p99 {p99:.2f} ms, most {times[-1]:.2f} ms"
            )
    return lines
