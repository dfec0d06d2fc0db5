"""Voice between real browsers, with no STUN server and no relay."""

from playwright.sync_api import expect

from . import voice
from .pages import action
from .positions import EVERYONE, dealt

FLAGS = voice.FLAGS


def test_four(site):
    pages = voice.callers(site, dealt(), EVERYONE)
    voice.talk_mute_and_reload(pages)
