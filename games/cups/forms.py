from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.names import clean_name
from games.core.stored import dump_rules
from games.groups.forms import MAX_LETTERS, NameForm
from games.tables.setup import SetupForm

from .models import Cup

SERIES, POOL_SIZES = (1, 3, 5), (0, 3, 4, 5, 6, 7, 8)
FARTHEST = timedelta(days=60)
BAD_TIME = _("Choose a time within the next 60 days.")


def _one_of(numbers: tuple[int, ...]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=[(number, number) for number in numbers], coerce=int)


class TimeForm(forms.Form):
    """The page's script sends it with the viewer's offset."""

    at = forms.DateTimeField(required=False, error_messages={"invalid": BAD_TIME})

    def clean_at(self) -> datetime | None:
        at: datetime | None = self.cleaned_data["at"]
        if at and not timezone.now() < at < timezone.now() + FARTHEST:
            raise forms.ValidationError(BAD_TIME)
        return at


class CupForm(NameForm, SetupForm, TimeForm):
    best_of, final_best_of, pool_size = _one_of(SERIES), _one_of(SERIES), _one_of(POOL_SIZES)
    third_place, allows_bots = forms.BooleanField(required=False), forms.BooleanField(required=False)
    real_cards = forms.BooleanField(required=False)

    def clean_name(self) -> str:
        return super().clean_name() if self.cleaned_data["name"].strip() else ""

    def apply(self, cup: Cup) -> Cup:
        given = self.cleaned_data
        for name in (
            "name",
            "best_of",
            "final_best_of",
            "pool_size",
            "third_place",
            "allows_bots",
            "real_cards",
        ):
            setattr(cup, name, given[name])
        cup.starts_at, cup.public = given["at"], given["door"] == "public"
        cup.rules = dump_rules(rules) if (rules := self.rules()) else cup.rules
        cup.clock = cup.clock if given["clock"] is None else given["clock"]
        return cup


class NamesForm(forms.Form):
    """A pair on each line."""

    names = forms.CharField(required=False, max_length=10_000)

    def __init__(self, author: Player, *args: Any) -> None:
        super().__init__(*args)
        self.author = author

    def clean_names(self) -> list[str]:
        if self.author.is_muted:
            raise forms.ValidationError(_("You cannot choose a name while you are muted."))
        names: list[str] = []
        for line in filter(str.strip, self.cleaned_data["names"].splitlines()):
            try:
                name = clean_name(line, most=MAX_LETTERS)
                if name.casefold() in map(str.casefold, names):
                    raise forms.ValidationError(_("Two pairs have this name."))
            except forms.ValidationError as fault:
                raise forms.ValidationError(f"«{Truncator(line).chars(20)}»: {fault.messages[0]}") from fault
            names.append(name)
        return names
