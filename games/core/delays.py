"""When the site last kept anyone waiting. No time before then is counted against a player."""

import time

TOO_LONG = 1.5  # seconds, for a socket to be seated, a query to be answered or the event loop to come round


class Delay:
    ended_at = 0.0  # on any process
    is_untold = False  # it was this one's, and the others have not heard

    @classmethod
    def note(cls, waiting_since: float) -> None:
        if (now := time.time()) - waiting_since > TOO_LONG:
            cls.ended_at, cls.is_untold = now, True
