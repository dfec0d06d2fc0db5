"""The examples in docs/recipes.md, with one line in the settings, make a mode that plays."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.release.players import export, play_to_the_end
from tests.support.server import Server
from tests.support.visitor import Visitor

ROOT = Path(__file__).parents[2]


def test_a_feature_is_one_folder_and_one_line(embedded, closing, tmp_path):
    checkout = tmp_path / "checkout"
    for folder in ("accounts", "baloot_site", "engine", "games", "moderation", "static", "templates"):
        shutil.copytree(ROOT / folder, checkout / folder)
    examples = re.findall(
        r"```\w+\n\{?# (games/\S+).*?\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S
    )
    for name, text in [*examples, ("games/sprint/__init__.py", "")]:
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        (checkout / name).write_text(text)
    settings = checkout / "baloot_site/settings.py"
    settings.write_text(settings.read_text().replace('"moderation",', '"games.sprint", "moderation",'))
    migrations = [sys.executable, "-m", "baloot_site", "manage", "makemigrations", "sprint"]
    subprocess.run(migrations, cwd=checkout, env=os.environ | embedded, check=True)

    guest = Visitor(closing.enter_context(Server(cwd=checkout, **embedded, BALOOT_PACE=0)), "en")
    assert 'href="/sprint/"' in guest.get("/lobby/").text
    assert "Play one hand" in guest.get("/sprint/").text
    tab = guest.open(guest.post("/sprint/").headers["Location"], closing)
    assert "Tricks left: 8" in tab.panels["tricks_left"]
    play_to_the_end([tab])
    data = export(guest)
    assert data["sprints"] == [data["matches"][0]["slug"]]
    assert 0 < max(data["matches"][0]["score"]) < 152
