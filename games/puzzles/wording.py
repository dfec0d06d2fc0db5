"""Each theme's name and what it teaches, and why the answer is right."""

from django.utils.translation import gettext_lazy as _

from engine.bots import Reason, reason_for
from games.hints.wording import explanation, written

from .collection import Puzzle, Theme

THEMES = {
    Theme.SAVE_KABOOT: (
        _("Save the Kaboot"),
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

KEEPS = _("So play the %(card)s, and keep %(kept)s for the tricks to come.")
_OF_THE_ENDING = (Theme.SAVE_KABOOT, Theme.KABOOT, Theme.LAST_TRICK)
_WINNING = (
    Reason.MASTER,
    Reason.DRAW_TRUMPS,
    Reason.CUT,
    Reason.WIN_TRICK,
    Reason.WIN_CHEAPLY,
    Reason.GO_HIGHER,
)


def reason_of(puzzle: Puzzle) -> str:
    """Where the point is the last tricks, a card that wins nothing now is right for what it leaves."""
    view, card = puzzle.view(), puzzle.answers.split()[0]
    reason = reason_for(view, card)
    if puzzle.theme in _OF_THE_ENDING and reason not in _WINNING:
        kept = " ".join(written(other) for other in view.legal if not puzzle.is_solved_by(other))
        return KEEPS % {"card": written(card), "kept": kept}
    return str(explanation(view, card, reason))
