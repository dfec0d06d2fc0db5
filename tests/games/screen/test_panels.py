"""The shortcuts on the way to a page change nothing of what it shows."""

from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils import translation

from accounts.models import Player
from engine.rules import DECK, MAJLIS
from games.core.presence import Presence
from games.screen.panel import panels, render_panel
from games.screen.scene import scene_for
from games.screen.updates import Screen, contexts_for
from tests.support.page import Page
from tests.support.tables import play_until, player_at, started_table


def squeezed(html):
    return "".join(html.split())


def plainly(name, context):
    return (
        "" if context is None else render_to_string(context.get("template", panels[name].template), context)
    )


@pytest.mark.parametrize(("language", "seat"), [("ar", 0), ("en", 1), ("en", None)])
def test_after_every_move_the_page_holds_what_its_templates_give(db, language, seat):
    table = started_table((0, 1), MAJLIS, clock=30, deck=Random(9).sample(DECK, 32))
    Player.objects.filter(pk=table.host_id).update(name="<b> 100% '{x}' &")
    player = None if seat is None else player_at(table, seat).pk
    screen, page = Screen(language), Page()

    def check(state):
        scene = scene_for(state, Presence(0), player, state.progress.moved_at)
        page.take(screen.update(scene))
        with translation.override(language):
            for name, facts in contexts_for(scene).items():
                assert squeezed(page.panels[name]) == squeezed(plainly(name, facts)), name
        return sum(bool(result.takings) for result in state.progress.results) == 2

    play_until(table, check, Random(9))


@pytest.mark.parametrize("folder", ["", "jinja2"])
def test_a_panel_is_an_ordinary_template(settings, tmp_path, folder):
    (tmp_path / folder).mkdir(exist_ok=True)
    name = f"ordinary-{folder}.html"
    (tmp_path / folder / name).write_text(
        "{% if backs > 4 %}<b>many</b> <i>cards</i>{% else %}few{% endif %}"
    )
    settings.TEMPLATES = [
        engine | {"DIRS": [tmp_path / where]}
        for engine, where in zip(settings.TEMPLATES, ["", "jinja2"], strict=True)
    ]
    shown = [render_panel(name, {"backs": backs}, "en") for backs in (8, 3, 5)]
    assert shown == ["<b>many</b> <i>cards</i>", "few", "<b>many</b> <i>cards</i>"]
