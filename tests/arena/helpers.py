import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from checkers.arena import EnginePlayer, HubPlayer, Limit, ballots, play_match

CHECKERS = [sys.executable, "-m", "checkers"]
FAKE_ENGINE = [sys.executable, str(Path(__file__).with_name("fake_engine.py"))]
PATIENCE = 60  # seconds; reached only when a test fails


def engine(depth=1, **settings):
    return EnginePlayer(**{"hash_mb": 1, "tablebase": False} | settings, limit=Limit(depth=depth))


def fake(conduct, log, **settings):
    return HubPlayer([*FAKE_ENGINE, conduct, log], name="fake", **settings)


def play(first, second, pairs=1, **options):
    """A match on one thread, which is the cheapest way to run one."""
    options.setdefault("openings", ballots()[:pairs])
    with ThreadPoolExecutor(1) as executor:
        return play_match(first, second, executor=executor, **options)


def local_cluster(folder):
    return pytest.importorskip("distributed").LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=folder,
    )


def games_of(match):
    return {number: result.game for number, result in match.games.items()}


def logged(log):
    """The process ids and the lines in a fake engine's log."""
    entries = [line.split(" ", 1) for line in log.read_text().splitlines()]
    return {int(pid) for pid, _ in entries}, [line for _, line in entries]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    if sys.platform == "win32":  # There `os.kill` would end it.
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError:
            return False
        state = _winapi.WaitForSingleObject(handle, 0)
        _winapi.CloseHandle(handle)
        return state == _winapi.WAIT_TIMEOUT
    try:
        os.kill(pid, 0)
        status = Path(f"/proc/{pid}/stat")
        return not (status.exists() and status.read_text().rpartition(") ")[2].startswith("Z"))
    except (ProcessLookupError, FileNotFoundError):
        return False
