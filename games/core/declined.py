from django.utils.functional import Promise


class Declined(Exception):
    """A request that changes nothing. The reason is translated when it is shown, in the asker's language."""

    def __init__(self, reason: Promise | str) -> None:
        super().__init__()
        self.reason = reason
