"""Chromium against a real server. A module may name its BALOOT_PACE as `PACE`, and Chromium's `FLAGS`."""

import os
from contextlib import ExitStack
from unittest import mock

import pytest
from django.core.management import call_command
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.proxy import Proxy
from tests.support.server import Server
from tests.support.tables import database_url

pytest.register_assert_rewrite("tests.browser.pages", "tests.browser.site")

from .pages import LEAN, PATIENCE  # noqa: E402
from .site import Site  # noqa: E402

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser(request):
    """For a module only, since Playwright holds an event loop that would break other folders' async tests."""
    with sync_playwright() as playwright:
        try:
            browser = chromium.launch(playwright, getattr(request.module, "FLAGS", LEAN))
        except chromium.NoChromium as error:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def transactional_db(django_db_setup, django_db_blocker):
    """Replaces pytest-django's, which would empty the database under a server that is still playing."""
    # News from this process cannot reach the server's own channel layer, and Playwright holds the loop.
    with django_db_blocker.unblock(), mock.patch("games.core.announce.on_event_loop"):
        yield
        call_command("flush", interactive=False, verbosity=0)


@pytest.fixture(scope="module")
def server(request, browser, transactional_db):
    with Server(DATABASE_URL=database_url(), BALOOT_PACE=getattr(request.module, "PACE", 0)) as server:
        yield server


@pytest.fixture
def site(browser, server):
    """Any error in a page or in the server's log fails the test."""
    with ExitStack() as closing:
        site = Site(browser, server, closing)
        yield site
        faults = site.faults()
    assert not faults


@pytest.fixture
def proxy(site):
    return site.closing.enter_context(Proxy(site.server.port))
