from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("tests.release.host", "tests.release.players")


@pytest.fixture
def closing():
    with ExitStack() as closing:
        yield closing
