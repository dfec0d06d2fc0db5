from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from .models import Offence

# They would end the isolation that such text is shown in, and then reorder the words around it.
_DIRECTION_CONTROLS = dict.fromkeys([0, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])

CHOOSE_A_REASON = dict.fromkeys(["required", "invalid_choice"], _("Choose a reason."))
SAY_WHAT = _("Say in a few words what happened.")


class Prose(forms.CharField):
    """A few optional sentences, kept as one paragraph."""

    def __init__(self, most: int) -> None:
        too_long = format_lazy(_("Write at most {most} letters."), most=most)
        super().__init__(required=False, max_length=most, error_messages={"max_length": too_long})

    def to_python(self, value: str | None) -> str:
        return " ".join((value or "").translate(_DIRECTION_CONTROLS).split())


class ReportForm(forms.Form):
    offence = forms.ChoiceField(choices=Offence.choices, error_messages=CHOOSE_A_REASON)
    note = Prose(500)

    def clean_note(self) -> str:
        note: str = self.cleaned_data["note"]
        if self.cleaned_data.get("offence") == Offence.OTHER and not note:
            raise forms.ValidationError(SAY_WHAT)
        return note
