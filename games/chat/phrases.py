"""What can be said with one tap. Nothing here may tell a partner what to play."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

SAYINGS = {
    "bravo": _("Well played"),
    "salam": _("Salam, everyone"),
    "reply": _("Salam to you too"),
    "luck": _("Good luck"),
    "never-mind": _("Never mind"),
    "next-time": _("Better luck next time"),
    "thanks": _("Thanks for the game"),
}
REACTIONS = {"laugh": "😂", "clap": "👏", "fire": "🔥", "wow": "😮", "cry": "😭", "coffee": "☕"}

PHRASES: dict[str, Promise | str] = {**SAYINGS, **REACTIONS}
