import html
import re
from io import BytesIO

import pytest
from PIL import Image

from accounts.models import Player
from engine.rules import DECK
from games.pictures import drawing
from games.pictures.templatetags.pictures import drawn
from tests.engine.review.positions import SURE_KABOOT
from tests.games.daily.conftest import clock, deal_set  # noqa: F401
from tests.games.daily.playing import finish
from tests.games.review.matches import blundered, conceded
from tests.support.tables import new_player, play_until, started_table


def preview_of(client, page):
    address = html.unescape(re.search(r'og:image" content="(.*?)"', client.get(page).text)[1])
    return client.get(address)


def inked_columns(text):
    """The stretches across which something is drawn."""
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="120"><text x="9" y="80" font-size="70" font-family="Cairo">{drawn(text)}</text></svg>'  # noqa: E501
    picture = Image.open(BytesIO(drawing._draw(svg.encode())))
    columns, _rows = picture.getchannel("A").getprojection()
    return [len(run) for run in re.findall("1+", "".join(map(str, columns)))]


def test_arabic_letters_join_and_run_from_the_right():
    assert len(inked_columns("سمسم")) == 1
    *_left, rightmost = inked_columns("سمسم I")
    assert [rightmost] == pytest.approx(inked_columns("سمسم"), abs=2)


def test_a_result_is_drawn_once_whatever_its_players_are_called(client_for, monkeypatch):
    match = blundered()
    Player.objects.update(name='<image href="logo.svg"/>&😀')
    picture = preview_of(client_for(), f"/m/{match.slug}/")
    assert Image.open(BytesIO(picture.content)).size == (1200, 630)
    monkeypatch.setattr(drawing, "_draw", None)
    assert preview_of(client_for(), f"/m/{match.slug}/").content == picture.content


def test_a_remarkable_hand_has_a_picture_of_its_own(client_for):
    table = started_table(deck=SURE_KABOOT)
    play_until(table, lambda state: state.hand.result)
    page = client_for().get(f"/m/{conceded(table).slug}/")
    link = html.unescape(
        re.search(r'data-shares="([^"]*hand=1&[^"]*)" data-text="(Kaboot|400)', page.text)[1]
    )
    assert preview_of(client_for(), link).templates[0].name == "review/hand.svg"


def test_a_match_in_play_has_no_picture(client_for):
    match = started_table(deck=DECK).match
    assert client_for().get(f"/m/{match.slug}/picture.png?hand=1").status_code == 404


def test_a_daily_result_s_picture_holds_no_name_and_its_deals_have_none(deal_set, client_for, monkeypatch):  # noqa: F811
    entry = finish(deal_set, player := new_player("Secret"))
    link = re.search(r'data-shares="(.*?)"', client_for(player).get("/daily/").text)[1]
    monkeypatch.setattr(drawing, "_draw", lambda svg: svg)
    svg = preview_of(client_for(), link).content.decode()
    assert "The daily deal" in svg
    assert "Secret" not in svg
    assert client_for().get(f"/m/{entry.matches.first().match.slug}/picture.png").status_code == 404
