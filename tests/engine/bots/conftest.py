import threading

import pytest

from engine.bots import load_core, loading


@pytest.fixture
def no_core(monkeypatch):
    """As at a cold start. Whatever the test loads is forgotten, so that other tests' bots stay instant."""
    monkeypatch.setattr(loading, "_loaded", threading.Event())


@pytest.fixture
def core(no_core):
    load_core()
