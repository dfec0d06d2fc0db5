"""Words for the open pages of every process."""

from collections.abc import Callable

from django.conf import settings
from django.utils import translation

from games.core.announce import EVERYONE, announce_on_commit
from games.core.news import Notice


def tell(words: Callable[[], str], player_id: int | None = None, *, dismiss: bool = False) -> None:
    """After the commit, shows one player, or everyone, what `words` returns in their language."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = words()
    announce_on_commit(EVERYONE, Notice(texts, player_id, reload=dismiss))
