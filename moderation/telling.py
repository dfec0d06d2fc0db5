"""Words for the open tables of every process."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import translation

from games.live.announce import announce_notice


def tell(words: Callable[[], str], player_id: int | None = None, *, dismiss: bool = False) -> None:
    """After the commit, shows one player, or everyone, what `words` returns in their language."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = words()
    transaction.on_commit(partial(announce_notice, texts, player_id, dismiss=dismiss), robust=True)
