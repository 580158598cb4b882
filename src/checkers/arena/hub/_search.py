"""One Hub search, on a thread of its own so that commands are still read."""

import threading
from collections.abc import Callable
from contextlib import suppress

from checkers.arena.hub._level import INFINITE, given
from checkers.arena.hub.protocol import format_move
from checkers.engine import Engine, SearchResult
from checkers.engine.limits import Limit
from checkers.errors import CheckersError
from checkers.game import Game

_WIN = 10_000  # less the plies to the end; Scan's scale, which clients decode
_TABLE_WIN = 8_000  # well below, so that no client takes it for a distance

Say = Callable[[str, dict[str, object]], None]


class Search:
    """Writes `info` lines and then exactly one `done`."""

    def __init__(self, engine: Engine, game: Game, limit: Limit, mode: str, say: Say) -> None:
        self._engine, self._game, self._limit, self._say = engine, game, limit, say
        self._pondering = ponder = mode == "ponder"
        self._analysing = mode == "analyze"
        self._answered = False
        self._stop, self._stop_pondering = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, args=(ponder,), daemon=True)
        self._thread.start()

    @property
    def owes_move(self) -> bool:
        return not (self._pondering or self._answered)

    def ponder_hit(self) -> None:
        self._pondering = False
        self._stop_pondering.set()

    def stop(self) -> None:
        self._stop.set()
        self._stop_pondering.set()
        self._thread.join()

    def _run(self, ponder: bool) -> None:
        with suppress(OSError):  # The other side has gone, and our input ends next.
            answer: dict[str, object] = {}
            try:
                result = self._think(ponder)
                self._report(result)
                answer = dict(zip(("move", "ponder"), map(format_move, result.pv), strict=False))
            except (CheckersError, MemoryError) as error:
                self._say("error", {"message": str(error) or "there is not enough memory"})
            finally:
                self._answered = True
                self._say("done", answer)

    def _think(self, ponder: bool) -> SearchResult:
        if ponder:
            result = self._search(INFINITE, self._stop_pondering)
            self._stop_pondering.wait()
            if self._stop.is_set():
                return result
        # After a hit the clock starts, and the search begins again on the table that it filled.
        return self._search(self._limit, self._stop)

    def _search(self, limit: Limit, stop: threading.Event) -> SearchResult:
        options = given(limit)
        options.update(stop=stop, on_progress=self._report)
        if self._analysing:  # It is to search, even where the book has an answer.
            return self._engine.analyse(self._game, 1, **options)[0]
        return self._engine.search(self._game, **options)

    def _report(self, result: SearchResult) -> None:
        score, sign = result.score, 1 if result.score > 0 else -1
        proof: dict[str, object] = {}
        if result.win_in is not None:
            score = sign * _WIN - result.win_in
            proof = {"result": "win" if sign > 0 else "loss", "plies": abs(result.win_in)}
        elif result.standing.decisive:
            score = sign * _TABLE_WIN
        elif result.drawn:
            proof = {"result": "draw"}
        fields = {
            "depth": result.depth,
            "score": score / 100,
            "nodes": result.nodes,
            "time": result.seconds,
            "nps": round(result.nodes / result.seconds / 1e6, 2) if result.seconds else None,
            "pv": " ".join(map(format_move, result.pv)),
            "book": result.from_book or None,
        }
        self._say("info", {**fields, **proof})
