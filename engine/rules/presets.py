"""The rules in force: one frozen value, of which the presets are two examples."""

from dataclasses import dataclass, replace

#: Rises if a rule is ever corrected, so that old matches still replay as they were played.
REVISION = 1
HOUSE_OPTIONS = ("doubling", "kawesh", "kaboot_multiplied", "reverse_kaboot", "free_play")


@dataclass(frozen=True, slots=True)
class Rules:
    preset: str = "classic"
    revision: int = REVISION

    # House options, which a table may change.
    doubling: bool = False
    kawesh: bool = False
    kaboot_multiplied: bool = False
    reverse_kaboot: bool = False
    free_play: bool = False  # any card may be played, and the other team must catch a foul

    # The rest belongs to the preset.
    confirm_hokm: bool = False  # a Hokm is called without its suit, then confirmed or switched to Sun
    take_sun: bool = False  # an earlier opponent may take a Sun (قبلك)
    late_ashkal: bool = False  # Ashkal in round 2 as well
    guarded_ace: bool = False  # a face-up Ace bars Ashkal, and only first turns round 1's Hokm to Sun
    overtrump_partner: bool = True  # on a trump lead, go higher even when partner is winning
    undertrump: bool = True  # a seat that cannot beat an opponent's cut still plays a trump
    ekka: bool = False  # third to play cuts partner's winning lead, unless it is an Ekka
    decide_on_totals: bool = False  # compare game points before card points; a full tie is the buyers'
    baloot_to_winners: bool = False  # a hand that pays one team alone pays it the Baloot too
    four_voids_baloot: bool = False  # no Baloot inside counted four Kings or four Queens


CLASSIC = Rules()
MAJLIS = Rules(
    preset="majlis",
    doubling=True,
    kawesh=True,
    confirm_hokm=True,
    take_sun=True,
    late_ashkal=True,
    guarded_ace=True,
    overtrump_partner=False,
    undertrump=False,
    ekka=True,
    decide_on_totals=True,
    baloot_to_winners=True,
    four_voids_baloot=True,
)
PRESETS = {rules.preset: rules for rules in (CLASSIC, MAJLIS)}


def house_rules(preset: str, **options: bool) -> Rules:
    """A preset with some of its house options changed."""
    if unknown := options.keys() - HOUSE_OPTIONS:
        raise ValueError(f"not a house option: {', '.join(sorted(unknown))}")
    return replace(PRESETS[preset], **options)  # type: ignore[arg-type]


def changed_options(rules: Rules) -> dict[str, bool]:
    """The house options that differ from the preset's own."""
    preset = PRESETS[rules.preset]
    return {o: getattr(rules, o) for o in HOUSE_OPTIONS if getattr(rules, o) != getattr(preset, o)}
