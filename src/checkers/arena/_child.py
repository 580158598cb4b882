"""A child process that is spoken to in lines and is never waited on without a deadline."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from weakref import WeakSet

from checkers.arena.errors import ForfeitError, SilenceError

_LONGEST_LINE = 1 << 16
_MOST_UNREAD_LINES = 256
_EXIT_SECONDS = 1.0


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        # In a session of its own it does not get the terminal's Ctrl-C, which would look like a
        # crash, and whatever it starts can be ended with it.
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._parent = os.getpid()
        self._lines: queue.Queue[bytes] = queue.Queue(_MOST_UNREAD_LINES)
        self._closed = False
        threading.Thread(target=self._read, daemon=True).start()
        _running.add(self)

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while not self._closed and (line := output.readline(_LONGEST_LINE)):
                self._lines.put(line)
        self._lines.put(b"")

    def send(self, *lines: str) -> None:
        """If the child has gone, that shows when its answer is read."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write("".join(f"{line}\n" for line in lines).encode())
            self._process.stdin.flush()

    def lines(self, timeout: float) -> Iterator[str]:
        """Its output, until it ends or `timeout` seconds have passed; either is a forfeit."""
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > 0:
            try:
                line = self._lines.get(timeout=min(left, threading.TIMEOUT_MAX))
            except queue.Empty:
                break
            if not line:
                raise ForfeitError(f"crashed ({self._cause_of_death()})")
            yield line.decode(errors="replace")
        raise SilenceError(f"hung (no answer in {timeout:g} s)")

    def _cause_of_death(self) -> str:
        try:
            status = self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"signal {-status}" if status < 0 else f"exit status {status}"

    def close(self, *, politely: bool) -> None:
        assert self._process.stdin
        self._closed = True
        with suppress(OSError):
            self._process.stdin.close()
        if politely:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_EXIT_SECONDS)
        self._kill()
        self._process.wait()
        _running.discard(self)
        while not self._lines.empty():  # The reader may be waiting for room.
            self._lines.get()

    def _kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)


_running: WeakSet[Child] = WeakSet()


def kill_children() -> None:
    """For a worker that is about to exit in the middle of a game."""
    for child in list(_running):
        if child._parent == os.getpid():  # A forked worker also sees its parent's.
            child._kill()
