from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from engine.rules import Contract, Pair, Result, Rules, Takings, score_hand
from engine.rules.contract import GAHWA
from engine.rules.possible import MOST_PROJECTS, Impossible, why_impossible
from engine.rules.projects import CARD_POINTS
from engine.rules.scoring import all_card_points
from engine.rules.seats import by_team

MOST_POINTS = 999
NOT_A_SCORE = format_lazy(_("Type whole numbers from 0 to {most}."), most=MOST_POINTS)
WHY_NOT = {
    Impossible.TOO_MANY_POINTS: _("The cards hold 162 points in Hokm and 130 in Sun, with the last trick."),
    Impossible.NO_SUCH_POINTS: _("No tricks add up to those card points. Count them again."),
    Impossible.NO_DOUBLING: _("These rules have no doubling."),
    Impossible.SUN_RAISED: _("A Sun can be doubled, but raised no further."),
    Impossible.SUN_DOUBLED_EARLY: _(
        "A Sun is doubled only when its buyers are over 100 and the others are not."
    ),
    Impossible.BOTH_COUNT_PROJECTS: _("Only the team with the best project counts any."),
    Impossible.TOO_MANY_PROJECTS: _("A team can hold four projects at most."),
    Impossible.NO_SUCH_400: _("There is one 400 at most, and only in Sun."),
    Impossible.BALOOT_IN_SUN: _("There is no Baloot in Sun."),
}


def _points() -> forms.IntegerField:
    errors = dict.fromkeys(("invalid", "min_value", "max_value"), NOT_A_SCORE)
    return forms.IntegerField(min_value=0, max_value=MOST_POINTS, required=False, error_messages=errors)


def _one_of(*numbers: int, required: bool = False) -> forms.TypedChoiceField:
    choices = [(number, number) for number in numbers]
    return forms.TypedChoiceField(choices=choices, coerce=int, empty_value=None, required=required)


class KeyForm(forms.Form):
    key = forms.SlugField(max_length=32)


class TypedForm(KeyForm):
    """A side that is left empty took nothing."""

    us, them = _points(), _points()

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["us"] is self.cleaned_data["them"] is None:
            raise forms.ValidationError(_("Type what each side scored."))

    def points(self) -> Pair:
        return self.cleaned_data["us"] or 0, self.cleaned_data["them"] or 0


class WorkedForm(KeyForm):
    """What happened in a hand, for the engine to score."""

    game = forms.ChoiceField(choices=[("hokm", "hokm"), ("sun", "sun")])
    buyer, counted = _one_of(0, 1, required=True), _one_of(0, 1, required=True)
    level = _one_of(*range(1, GAHWA + 1))
    card_points = _points()
    kaboot, baloot, holder = _one_of(0, 1), _one_of(0, 1), _one_of(0, 1)
    levels = tuple(zip("12345", ("", "double", "triple", "four", "gahwa"), strict=True))
    result: Result

    def __init__(self, rules: Rules, score: Pair, posted: Any) -> None:
        super().__init__(posted, initial={"game": "hokm", "buyer": 0, "counted": 0, "level": 1, "holder": 0})
        self.rules, self.score = rules, score
        self.fields.update({f"project_{kind}": _one_of(*range(MOST_PROJECTS + 1)) for kind in CARD_POINTS})

    def projects(self) -> list[tuple[str, forms.BoundField]]:
        return [(kind, self[f"project_{kind}"]) for kind in CARD_POINTS]

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        contract = Contract(given["game"], given["buyer"], level=given["level"] or 1)
        total, kaboot, side, taken = (
            all_card_points(contract),
            given["kaboot"],
            given["counted"],
            given["card_points"],
        )
        if kaboot is not None and taken is None:
            side, taken = kaboot, total
        if taken is None:
            raise forms.ValidationError(_("Type one side's card points, or mark a Kaboot."))
        kinds = tuple(kind for kind in CARD_POINTS for _each in range(given[f"project_{kind}"] or 0))
        projects = ((), kinds) if given["holder"] else (kinds, ())
        takings = Takings(contract, by_team(side, taken, total - taken), 0, projects, given["baloot"], kaboot)
        if fault := why_impossible(self.rules, takings, self.score):
            raise forms.ValidationError(WHY_NOT[fault])
        self.result = score_hand(self.rules, takings)
