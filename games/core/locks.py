from games.models import Lock

#: Held by whatever counts finished matches, or changes who played them.
RESULTS = "results"


def lock(name: str) -> None:
    """Holds back whoever else asks for this name, on any process, until the present transaction ends."""
    Lock.objects.select_for_update().get_or_create(name=name)
