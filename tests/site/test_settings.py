import socket
import stat

import pytest

from baloot_site import environment
from baloot_site.environment import BadSetting
from tests.support.tables import database_url


def assert_names(done, name):
    assert done.returncode != 0
    assert name in done.stderr
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stdout + done.stderr


@pytest.fixture
def unanswered_port():
    """It is ours, and refuses connections."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BALOOT_PACE", "fast"),
        ("BALOOT_LOG", "xml"),
        ("DATABASE_URL", "mysql://sara:hunter2@127.0.0.1/baloot"),
        ("DATABASE_URL", "postgres://sara:hunter2@127.0.0.1:{port}/baloot"),
        ("DATABASE_URL", "postgres://sara:hunter2@127.0.0.1:{port}"),
        ("DATABASE_URL", "sqlite:///{file}"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}"),
        ("BALOOT_DATA_DIR", "{file}"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(baloot, tmp_path, unanswered_port, name, value):
    (file := tmp_path / "notes.txt").write_text("Neither a folder nor a database.")
    assert_names(baloot("--port", "0", **{name: value.format(port=unanswered_port, file=file)}), name)


@pytest.mark.parametrize("port", ["http", "-1", "65536"])
def test_so_does_a_bad_port(baloot, port):
    assert_names(baloot(f"--port={port}"), "--port")


def test_and_a_busy_one(baloot, transactional_db):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert_names(baloot("--port", str(busy.getsockname()[1]), DATABASE_URL=database_url()), "--port")


def test_management_commands_run_with_debug_off(baloot):
    script = "from django.conf import settings as s; print(s.DEBUG, s.BALOOT_PACE)"
    assert baloot("manage", "shell", "-v0", "-c", script, BALOOT_PACE=" 0.5 ").stdout == "False 0.5\n"


@pytest.mark.parametrize("value", ["-1", "101", "nan", "inf", "1,5"])
def test_a_number_is_kept_in_its_range(monkeypatch, value):
    monkeypatch.setenv("BALOOT_PACE", value)
    with pytest.raises(BadSetting, match="BALOOT_PACE"):
        environment.number("BALOOT_PACE", 1, most=100)


@pytest.mark.parametrize(
    ("value", "origin"),
    [
        ("HTTPS://Baloot.Example:443/", "https://baloot.example"),
        ("http://baloot.example:8080", "http://baloot.example:8080"),
        ("https://بلوت.example:8443", "https://xn--ngbe1fqa.example:8443"),
    ],
)
def test_the_public_address_is_read_as_browsers_write_it(monkeypatch, value, origin):
    monkeypatch.setenv("BALOOT_URL", value)
    assert environment.origin("BALOOT_URL") == origin


@pytest.mark.parametrize(
    "rest", ["", "a.example/baloot", "sara@a.example", "a.example:port", "a..example", "["]
)
def test_it_is_a_host_and_nothing_more(monkeypatch, rest):
    monkeypatch.setenv("BALOOT_URL", f"https://{rest}")
    with pytest.raises(BadSetting, match="BALOOT_URL"):
        environment.origin("BALOOT_URL")


def test_each_data_folder_keeps_a_secret_key_of_its_own(tmp_path_factory):
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    assert environment.secret_key(one) == environment.secret_key(one) != environment.secret_key(other)
    assert [stat.S_IMODE(file.stat().st_mode) for file in one.iterdir()] == [0o600]


def test_an_emptied_key_is_named(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(BadSetting, match="secret-key is empty"):
        environment.secret_key(tmp_path)
