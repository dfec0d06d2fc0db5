"""The game's own words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

SUITS = {"S": _("spades"), "H": _("hearts"), "D": _("diamonds"), "C": _("clubs")}
RANKS = {
    "7": _("Seven"),
    "8": _("Eight"),
    "9": _("Nine"),
    "T": _("Ten"),
    "J": _("Jack"),
    "Q": _("Queen"),
    "K": _("King"),
    "A": _("Ace"),
}
CARD = _("%(rank)s of %(suit)s")

TEAMS = (_("Us"), _("Them"))
BOTS = (_("Fahad"), _("Salem"), _("Noura"), _("Rashed"))  # by seat
LEVELS = {2: "double", 3: "triple", 4: "four", 5: "gahwa"}

WORDS = {
    "pass": _("Pass"),
    "pass:second": pgettext_lazy("in the second round", "Pass"),
    "hokm": _("Hokm"),
    "hokm:second": _("Second Hokm"),
    "sun": pgettext_lazy("the game", "Sun"),
    "ashkal": _("Ashkal"),
    "take": _("Take the Sun"),
    "double": _("Double"),
    "double:locked": _("Double, locked"),
    "triple": _("Triple"),
    "four": _("Four"),
    "four:locked": _("Four, locked"),
    "gahwa": _("Gahwa"),
    "kawesh": _("Kawesh"),
    "sawa": _("Sawa"),
    "declare": _("Projects"),
    "qayd": _("Qayd"),
    "close": _("The hand is closed"),
    "ekka": _("Ekka"),
    "sira": _("Sira"),
    "50": _("Fifty"),
    "100": _("Hundred"),
    "400": _("Four hundred"),
    "baloot": _("Baloot"),
}

SKILLS = {"easy": _("Easy"), "normal": pgettext_lazy("a level", "Normal"), "expert": _("Expert")}

PRESETS = {
    "classic": (_("Classic (simple)"), _("The short, simple game, with no Double or Kawesh.")),
    "majlis": (_("Majlis (full)"), _("Baloot as the Gulf plays it, with Double, Kawesh and Ekka.")),
}
OPTIONS = {
    "doubling": (_("Doubling"), _("Double, Triple, Four and Gahwa.")),
    "kawesh": (_("Kawesh"), _("Five cards that are all 7s, 8s and 9s may be thrown in.")),
    "kaboot_multiplied": (_("Multiplied Kaboot"), _("A Kaboot in a doubled hand is multiplied too.")),
    "reverse_kaboot": (
        _("Reverse Kaboot"),
        _("88 for a Kaboot against a first player who bought Sun on an Ace."),
    ),
    "free_play": (
        _("Free play"),
        _("Any card can be played, and the other team must catch a foul. Never rated."),
    ),
}
