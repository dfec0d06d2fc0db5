"""What a host chooses: the rules, the clock, the speed and the bots' level. The choices are remembered."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from engine.bots import Level
from engine.rules import CLASSIC, HOUSE_OPTIONS, PRESETS, Rules, changed_options, house_rules
from games.core.declined import Declined
from games.core.modes import mode_of
from games.core.pace import SPEEDS
from games.core.stored import dump_rules
from games.models import Match

from .locking import locked_table, require_host, seat_of

CLOCKS = (5, 10, 15, 30, 60, 0)
DEFAULT_LEVEL = "normal"
BAD_CHOICE = _("That is not one of the choices.")


class SetupForm(forms.Form):
    """Each preset has its own row of options, so that switching presets needs no script."""

    preset = forms.ChoiceField(choices=[(name, name) for name in PRESETS], required=False)
    classic = forms.MultipleChoiceField(choices=[(name, name) for name in HOUSE_OPTIONS], required=False)
    majlis = forms.MultipleChoiceField(choices=[(name, name) for name in HOUSE_OPTIONS], required=False)
    clock = forms.TypedChoiceField(
        choices=[(seconds, seconds) for seconds in CLOCKS], coerce=int, empty_value=None, required=False
    )
    level = forms.ChoiceField(choices=[(level.value, level.value) for level in Level], required=False)
    door = forms.ChoiceField(choices=[("private", "private"), ("public", "public")], required=False)

    def rules(self) -> Rules | None:
        if not (preset := self.cleaned_data.get("preset")):
            return None
        chosen = self.cleaned_data.get(preset, ())
        return house_rules(preset, **{option: option in chosen for option in HOUSE_OPTIONS})


def preferred_rules(player: Player | None) -> Rules:
    stored = player.preferences.get("rules") if player else None
    return house_rules(**stored) if stored else CLASSIC


def preferred_level(player: Player | None) -> str:
    return str(player.preferences.get("level", DEFAULT_LEVEL)) if player else DEFAULT_LEVEL


def remember_choices(player: Player, form: SetupForm) -> None:
    if rules := form.rules():
        remember_rules(player, rules)
    if level := form.cleaned_data["level"]:
        _remember(player, level=level)
    if (clock := form.cleaned_data["clock"]) is not None:
        _remember(player, clock=clock)


def remember_rules(player: Player, rules: Rules) -> None:
    _remember(player, rules={"preset": rules.preset, **changed_options(rules)})


def preferred_setup(player: Player) -> dict[str, Any]:
    """Arguments of `open_table`, for a table as this player last liked it."""
    chosen = {
        name: player.preferences[name] for name in ("clock", "speed", "level") if name in player.preferences
    }
    return {"rules": preferred_rules(player), **chosen}


def set_up(table_id: int, player_id: int | None, choices: Mapping[str, Any]) -> None:
    form = SetupForm(choices)
    with locked_table(table_id) as table:
        require_host(table, player_id)
        assert table.host
        if not form.is_valid():
            raise Declined(BAD_CHOICE)
        if table.match_id:
            raise Declined(_("The rules cannot change during a match."))
        if rules := form.rules():
            table.rules = dump_rules(rules)
        table.level = form.cleaned_data["level"] or table.level
        if (clock := form.cleaned_data["clock"]) is not None:
            table.clock = clock
        if door := form.cleaned_data["door"]:
            table.public = door == "public"
        mode_of(table).set_up(table, choices)
    remember_choices(table.host, form)  # after the table's lock, which must never come before a player's


def adjust_alone(table_id: int, player_id: int | None, what: str, choice: str) -> None:
    """Sets the speed or the level, which someone who plays alone may change at any time."""
    with locked_table(table_id) as table:
        player = seat_of(table, player_id).player
        assert player
        if choice not in (SPEEDS if what == "speed" else list(Level)):
            raise Declined(BAD_CHOICE)
        if table.seats.filter(player__isnull=False).count() > 1:
            raise Declined(_("That can be changed only when you play alone."))
        setattr(table, what, choice)
        if what == "level":
            stronger = list(Level)[list(Level).index(Level(choice)) :]
            running = Match.objects.filter(pk=table.match_id or 0, finished_at=None)
            running.filter(earned_level__in=stronger).update(earned_level=choice)
    _remember(player, **{what: choice})


def _remember(player: Player, **choices: object) -> None:
    player.preferences |= choices
    player.save(update_fields=["preferences"])
