"""The computer's moves, found away from the event loop."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from checkers import Engine, Game, Level, Move
from checkers.web.limits import Limits, busy


class Computer:
    """A few threads and a short queue. An Engine runs one search at a time, so each has its own."""

    def __init__(self, limits: Limits) -> None:
        self._threads = ThreadPoolExecutor(limits.searches, "checkers-search")
        self._places = asyncio.Semaphore(limits.searches + limits.waiting_searches)
        self._own = threading.local()

    async def choose(self, game: Game, level: Level) -> Move:
        if self._places.locked():
            raise busy("the computer is busy with other games; it will be free in a moment")
        async with self._places:
            return await asyncio.wrap_future(self._threads.submit(self._choose, game, level))

    def _choose(self, game: Game, level: Level) -> Move:
        if not hasattr(self._own, "engine"):
            self._own.engine = Engine()
        engine: Engine = self._own.engine
        return engine.choose(game, level)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
