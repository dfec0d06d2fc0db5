from datetime import timedelta

from games.core.jobs import task

from .counting import count_finished


@task("count-matches", every=timedelta(seconds=10))
def count_matches() -> None:
    """For matches whose signal was lost. Ratings depend on order, so this is one sweep and not a job each."""
    count_finished()
