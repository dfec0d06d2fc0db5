"""Each theme's name and what it teaches, and why the answer is right."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from engine.bots import Reason, reason_for
from engine.rules import Card
from engine.rules.cards import POINTS
from games.hints.wording import explanation, written

from .collection import Puzzle, Theme

THEMES = {
    Theme.SAVE_KABOOT: (
        _("Stop the Kaboot"),
        _("Your team has no trick yet. One is enough to stop a Kaboot, so play for that before points."),
    ),
    Theme.KABOOT: (
        _("Go for the Kaboot"),
        _("They have no trick yet. All eight pay far more than any one card, so give them no way in."),
    ),
    Theme.LAST_TRICK: (
        _("Keep the last trick"),
        _("The last trick is worth ten more, so the card that can win it stays in your hand."),
    ),
    Theme.DRAW_TRUMPS: (_("Draw trumps"), _("Take their trumps out before they can cut your winners.")),
    Theme.CASH: (
        _("Cash your winner"),
        _("A winner scores only if its suit is led, so lead it while you can."),
    ),
    Theme.LEAD: (_("Find the lead"), _("What has been played tells you which suit works for your team.")),
    Theme.FEED_PARTNER: (
        _("Feed your partner"),
        _("Points that you cannot win yourself belong on your partner's trick."),
    ),
    Theme.CUT: (_("Cut in"), _("A trump is worth most on a trick that you could not win without it.")),
    Theme.TAKE_IT: (_("Go up"), _("A high card that waits too long may never get its trick.")),
    Theme.HOLD_BACK: (_("Hold back"), _("Not every trick is worth your best card. It can win more later.")),
    Theme.GIVE_NOTHING: (_("Give nothing away"), _("When the trick is theirs, your points are better kept.")),
}

SPEND_LITTLE = (
    _("Spend no more than you must"),
    _("A smaller card does the job here, and the big one can still win a trick of its own."),
)
KEEPS = _("So play the %(card)s, and keep %(kept)s for the tricks to come.")
_OF_THE_ENDING = (Theme.SAVE_KABOOT, Theme.KABOOT)
_WINNING = (
    Reason.MASTER,
    Reason.DRAW_TRUMPS,
    Reason.CUT,
    Reason.WIN_TRICK,
    Reason.WIN_CHEAPLY,
    Reason.GO_HIGHER,
)


class Lesson(NamedTuple):
    title: Promise
    idea: Promise
    reason: str


def lesson_of(puzzle: Puzzle, played: Card) -> Lesson:
    """Why the answer beats the card that was played, or else the dearest of the wrong ones."""
    view, card, theme = puzzle.view(), puzzle.answers.split()[0], Theme(puzzle.theme)
    worth = POINTS[view.trump].__getitem__
    wrong = [other for other in view.legal if not puzzle.is_solved_by(other)]
    other, reason = played if played in wrong else max(wrong, key=worth), reason_for(view, card)
    keeps = KEEPS % {"card": written(card), "kept": written(other)}
    if theme in (Theme.TAKE_IT, Theme.FEED_PARTNER) and worth(other) > worth(card):
        return Lesson(*SPEND_LITTLE, keeps)
    # A card that wins nothing now is right for what it leaves.
    is_for_later = theme is Theme.LAST_TRICK or (theme in _OF_THE_ENDING and reason not in _WINNING)
    if is_for_later or reason_for(view, other) is reason:
        return Lesson(*THEMES[theme], keeps)
    return Lesson(*THEMES[theme], str(explanation(view, card, reason)))
