from tests.support.accounts import fast_passwords  # noqa: F401
