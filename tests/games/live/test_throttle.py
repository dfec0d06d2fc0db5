from types import SimpleNamespace

from games.live import limits
from games.live.limits import A_SECOND, BURST, Throttle


def test_it_allows_a_burst_then_a_steady_rate_and_saves_up_no_more_than_a_burst(monkeypatch):
    now = 0
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now))
    bucket, allowed = Throttle(), []
    for now in (0, 1, 3600):  # noqa: B007 - the clock above reads it
        allowed.append(sum(bucket.allows() for _ in range(3 * BURST)))
    assert allowed == [BURST, A_SECOND, BURST]
