import logging
from contextlib import ExitStack

import pytest

from checkers.web import Limits, create_app
from tests.web.servers import in_thread


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    rooms = tmp_path_factory.mktemp("web") / "rooms.sqlite3"
    with in_thread(create_app(rooms, host_names=["Games.example"])) as client:
        yield client


@pytest.fixture
def limited(tmp_path):
    """Starts a server with these limits, on the file `rooms.sqlite3` in `tmp_path`."""
    with ExitStack() as servers:
        yield lambda **limits: servers.enter_context(
            in_thread(create_app(tmp_path / "rooms.sqlite3", limits=Limits(**limits)))
        )


@pytest.fixture(autouse=True)
def _no_server_errors(caplog):
    yield
    records = caplog.get_records("call")
    assert not [record.getMessage() for record in records if record.levelno >= logging.ERROR]
