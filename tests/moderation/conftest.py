import pytest

from tests.support.accounts import fast_passwords  # noqa: F401

from .staff import new_moderator, new_superuser


@pytest.fixture
def moderator(client_for):
    """A browser with the Moderators group's rights and no others."""
    return client_for(new_moderator())


@pytest.fixture
def superuser(client_for):
    return client_for(new_superuser())
