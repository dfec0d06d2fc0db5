"""The form on a report's page and on a player's."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from accounts.names import clean_name, guest_identity
from moderation.forms import CHOOSE_A_REASON, SAY_WHAT, Prose
from moderation.models import FOR_GOOD, Act, Offence, Report, Sanction

ACTS = {
    Act.DISMISS: pgettext_lazy("moderator", "Dismiss"),
    Act.WARN: pgettext_lazy("moderator", "Warn"),
    Act.RENAME: pgettext_lazy("moderator", "Rename"),
    Act.MUTE: pgettext_lazy("moderator", "Mute"),
    Act.BAN: pgettext_lazy("moderator", "Ban"),
}
#: By hours.
LENGTHS = {
    "1": _("An hour"),
    "24": _("A day"),
    "168": _("A week"),
    "720": _("30 days"),
    "ever": _("For good"),
}

_CHOOSE_AN_ACT = dict.fromkeys(["required", "invalid_choice"], _("Choose what to do."))
_CHOOSE_A_LENGTH = _("Choose for how long.")


class DecisionForm(forms.Form):
    act = forms.ChoiceField(error_messages=_CHOOSE_AN_ACT)
    length = forms.ChoiceField(
        choices=LENGTHS, required=False, error_messages={"invalid_choice": _CHOOSE_A_LENGTH}
    )
    offence = forms.ChoiceField(choices=Offence.choices, required=False, error_messages=CHOOSE_A_REASON)
    words = Prose(300)
    name = forms.CharField(required=False, strip=False)
    #: The other open reports about the player close too, up to this id: not any that came in meanwhile.
    others_up_to = forms.IntegerField(required=False)

    def __init__(self, request: HttpRequest, report: Report | None = None) -> None:
        initial = {"length": "24", "offence": report and report.offence, "name": guest_identity()[0]}
        super().__init__(request.POST if request.method == "POST" else None, initial=initial)
        acts: Any = self.fields["act"]
        acts.choices = [(act, label) for act, label in ACTS.items() if report or act != Act.DISMISS]

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"]) if self.cleaned_data.get("act") == Act.RENAME else ""

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("act") in (None, Act.DISMISS):
            return
        if given.get("offence") == "":
            self.add_error("offence", CHOOSE_A_REASON["required"])
        if given.get("offence") == Offence.OTHER and given.get("words") == "":
            self.add_error("words", SAY_WHAT)
        if given["act"] != Act.WARN and given.get("length") == "":
            self.add_error("length", _CHOOSE_A_LENGTH)

    def sanction_of(self, player: Player) -> Sanction | None:
        """Not yet saved. None for a dismissal."""
        given = self.cleaned_data
        if given["act"] == Act.DISMISS:
            return None
        sanction = Sanction(player=player, kind=given["act"], offence=given["offence"], words=given["words"])
        if given["act"] != Act.WARN:
            hours = given["length"]
            sanction.until = FOR_GOOD if hours == "ever" else timezone.now() + timedelta(hours=int(hours))
        return sanction
