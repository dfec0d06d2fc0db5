import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.chat.saying import clean_text
from games.core.declined import Declined
from games.live.reading import read_request
from tests.support.tables import new_player

pytestmark = pytest.mark.django_db

ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"


@pytest.mark.parametrize("text", ["[" * 120, '"{' * 60, ENGLAND], ids=["brackets", "quotes", "flag"])
def test_it_is_text_like_any_other(text):
    assert clean_text(read_request(json.dumps({"text": text}))["text"]) == text


def test_a_blank_letter_is_nothing():
    with pytest.raises(Declined):
        clean_text("\u3164")


@pytest.mark.parametrize("address", ["/name/", "/majlis/new/"])
def test_a_mute_covers_names(client_for, address):
    player = new_player()
    player.muted_until = timezone.now() + timedelta(hours=1)
    player.save()
    assert (
        "while you are muted" in client_for(player).post(address, {"name": "Hear me", "avatar": "palm"}).text
    )
