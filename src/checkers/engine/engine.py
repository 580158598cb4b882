"""The Engine's public face."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from inspect import iscoroutinefunction
from threading import Event
from typing import Any

from checkers._checks import instance, optional_callback, whole_number, wrong_type
from checkers._system import chance
from checkers.board import Board
from checkers.engine._search.deepening import Searcher
from checkers.engine._search.job import Job, label, static_score
from checkers.engine._search.table import TableOwner
from checkers.engine.book_moves import book_move
from checkers.engine.choosing import THINKING_SECONDS, choose_move
from checkers.engine.levels import FULL_STRENGTH, Level, strength_of
from checkers.engine.limits import Clock, Limit
from checkers.engine.network.files import chosen_kernel, load_network
from checkers.engine.offers import JUDGING_NODES, is_draw_welcome, is_hopeless
from checkers.engine.result import LOST, Score, SearchResult, best_first, result_of
from checkers.engine.settings import Settings
from checkers.engine.workers import Progress, run_job
from checkers.errors import EngineBusyError, GameOverError, InvalidArgumentError
from checkers.game import Game, board_of
from checkers.move import Move
from checkers.openings import Book
from checkers.piece import Color
from checkers.tablebase import Tablebase

_GLANCE_HASH_MB, _AFRESH_HASH_MB = 1, 4
_MOST_LINES = 256  # more than any position has moves


class Engine:
    """Searches positions. It owns its table and threads, and runs one search at a time.

    `tablebase` is True for the built-in endgame tables, False for none, or a Tablebase or its
    folder. `network` is the path of other evaluation weights. `book` is True to play from the
    built-in opening book, or a Book or its file. `seed` makes the choice among the book's equal
    moves repeatable, and `choose` below full strength.
    """

    def __init__(
        self,
        hash_mb: int = 64,
        threads: int = 1,
        seed: int | None = None,
        tablebase: bool | Tablebase | str | os.PathLike[str] = True,
        *,
        network: str | os.PathLike[str] | None = None,
        book: bool | Book | str | os.PathLike[str] = False,
    ) -> None:
        self._settings = settings = Settings(hash_mb, threads, seed, tablebase, network, book)
        self._book = settings.open_book()
        self._tablebase = settings.open_tablebase()
        self._kernel = chosen_kernel()
        self._network = load_network(settings.network, self._kernel)
        self._table = TableOwner(settings.hash_mb, settings.threads)
        self._prober = None if self._tablebase is None else self._tablebase._prober
        searcher = partial(Searcher, self._network, self._table, self._prober)
        self._searchers = tuple(map(searcher, range(settings.threads)))
        self._spares: dict[tuple[int, bool], tuple[TableOwner, Searcher]] = {}
        # The system's generator has no state for the children of a fork to share.
        self._random = chance.source if seed is None else random.Random(settings.seed)
        self._job: Job | None = None
        # By process, so that a search under way at a fork does not block the child for ever.
        self._claims: dict[int, object] = {}

    @property
    def hash_mb(self) -> int:
        return self._settings.hash_mb

    @property
    def threads(self) -> int:
        return len(self._searchers)

    @property
    def kernel(self) -> str:
        """Which code runs the network, such as "avx2" or "portable". All give one result."""
        return self._kernel

    def search(
        self,
        game: Game | Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        clock: Clock | None = None,
        on_progress: Progress | None = None,
        stop: Event | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> SearchResult:
        """The best move found when the first limit is reached; with none given, in one second.

        `on_progress` is called in this thread after each depth. Setting `stop` ends this search,
        even if it has not yet begun. Given `root_moves`, it considers only those. An Engine with a
        book answers from it while it can.
        """
        game, limit = _playable(game), Limit(time, depth, nodes, clock)
        _check_watchers(on_progress, stop)
        moves = _among(game, root_moves)
        if result := self._book_move(game, moves):
            return result
        return self.analyse(
            game, multipv=1, **vars(limit), on_progress=on_progress, stop=stop, root_moves=moves
        )[0]

    def analyse(
        self,
        game: Game | Board,
        multipv: int = 3,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        clock: Clock | None = None,
        on_progress: Progress | None = None,
        stop: Event | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> list[SearchResult]:
        """Like `search`, for the best `multipv` moves, best first. It never uses the book."""
        limit = vars(Limit(time, depth, nodes, clock))
        with self._claimed():
            return self._run(self._searchers, game, multipv, on_progress, stop, root_moves, **limit)

    async def search_async(
        self,
        game: Game | Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        clock: Clock | None = None,
        on_progress: Progress | None = None,
        root_moves: Iterable[Move | str] | None = None,
    ) -> SearchResult:
        """`search` without blocking the event loop, in which `on_progress` is called.

        Cancelling the task stops the search, and leaves the Engine free for the next.
        """
        from checkers.engine.awaiting import in_thread  # asyncio is slow to import.

        game, limit = _playable(game), Limit(time, depth, nodes, clock)
        optional_callback("on_progress", on_progress)
        search = partial(self.search, game, **vars(limit), root_moves=_among(game, root_moves))
        return await in_thread(lambda post, stop: search(on_progress=post, stop=stop), on_progress)

    def choose(
        self,
        game: Game | Board,
        level: Level | int = Level.HARD,
        *,
        time: float | None = None,
        clock: Clock | None = None,
        stop: Event | None = None,
    ) -> Move:
        """A move for an opponent of this Level, or of a strength from 1 to 20.

        `time` is how long full strength may think: 0.6 seconds, unless there is a `clock`, which
        every level keeps to. Setting `stop` gets a move at once, even if set before the call.
        Only full strength uses the book.
        """
        _check_watchers(None, stop)
        if time is None and clock is None:
            time = THINKING_SECONDS
        think = partial(self.analyse, **vars(Limit(time, clock=clock)), stop=stop)
        glance = partial(self._glance, clock=clock, stop=stop)
        game = _playable(game)
        if strength_of(level) == FULL_STRENGTH and (result := self._book_move(game)):
            return result.move
        return choose_move(game, level, self._random, think, glance)

    async def choose_async(
        self,
        game: Game | Board,
        level: Level | int = Level.HARD,
        *,
        time: float | None = None,
        clock: Clock | None = None,
    ) -> Move:
        """`choose` without blocking the event loop. Cancelling the task frees the Engine."""
        from checkers.engine.awaiting import in_thread

        choose = partial(self.choose, _playable(game), level, time=time, clock=clock)
        return await in_thread(lambda _, stop: choose(stop=stop), None)

    def accepts_draw(self, game: Game | Board, color: Color) -> bool:
        """Whether the computer, playing `color`, takes a draw that is offered now.

        It does when it stands worse, or cannot hope to win a game that has run its course.
        """
        return self._judge(is_draw_welcome, game, color)

    def should_resign(self, game: Game | Board, color: Color) -> bool:
        """Whether `color` is lost beyond hope, under the game's own draw rules."""
        return self._judge(is_hopeless, game, color)

    def evaluate(self, game: Game | Board) -> int:
        """The mover's score with no search, which does not foresee a pending jump.

        It is the network's opinion, or the result of a game that is over.
        """
        board = board_of("game", game)
        if outcome := game.outcome:
            if outcome.winner is None:
                return 0
            return -LOST.points if outcome.winner is board.turn else LOST.points
        with self._claimed():
            return static_score(self._searchers[0], board)

    def stop(self) -> None:
        """Ends the running search, from any thread. With none running it does nothing."""
        if (job := self._job) is not None:
            job.stop()

    def reset(self) -> None:
        """Forgets earlier searches, so that the Engine behaves as a new one."""
        with self._claimed():
            self._table.clear()
            for searcher in self._searchers:
                searcher.clear()
            self._random.seed(self._settings.seed)

    def __reduce__(self) -> Any:
        raise TypeError("an Engine cannot be copied or pickled; make one in each process")

    def __repr__(self) -> str:
        return f"Engine(hash_mb={self.hash_mb}, threads={self.threads})"

    @contextmanager
    def _claimed(self) -> Iterator[None]:
        claim, process = object(), os.getpid()
        try:
            if self._claims.setdefault(process, claim) is not claim:
                raise EngineBusyError(
                    "this Engine is already searching: wait, stop() it, or share an EnginePool"
                )
            if len(self._claims) > 1:  # A fork caught the parent's search in mid-step.
                self._claims = {process: claim}
                for searcher in self._searchers:
                    searcher.clear()
            if self._tablebase is not None:
                self._tablebase._require_open()
            yield
            if self._tablebase is not None:
                self._tablebase._raise_for_failed_probes()
        finally:
            if self._claims.get(process) is claim:
                self._job = None
                del self._claims[process]

    def _book_move(self, game: Game, root_moves: set[Move] | None = None) -> SearchResult | None:
        if self._book is None:
            return None
        with self._claimed():
            return book_move(self._book, game, root_moves, self._random)

    def _run(
        self,
        searchers: tuple[Searcher, ...],
        game: Game | Board,
        multipv: int,
        on_progress: Progress | None = None,
        stop: Event | None = None,
        root_moves: Iterable[Move | str] | None = None,
        exact: bool = False,
        claims: bool = True,
        **limit: Any,
    ) -> list[SearchResult]:
        game = _playable(game)
        lines = min(whole_number("multipv", multipv, 1), _MOST_LINES)
        _check_watchers(on_progress, stop)
        moves = _among(game, root_moves)
        bounds = Limit(**limit)._bounds(forced=len(moves or game.legal_moves) == 1)
        self._job = job = Job(searchers, bounds, lines, not exact, claims)
        job.set_game(game._history, moves)
        run_job(job, len(searchers), on_progress, stop)
        return best_first([result_of(*described) for described in job.findings()])

    @contextmanager
    def _afresh(
        self, hash_mb: int = _AFRESH_HASH_MB, tables: bool = True
    ) -> Iterator[Callable[..., list[SearchResult]]]:
        """An `analyse` that repeats itself: its searches have one thread, and know only each other.

        Their hash table is kept apart, so the Engine's own searches forget nothing.
        """
        with self._claimed():
            if (hash_mb, tables) not in self._spares:
                table, prober = TableOwner(hash_mb), self._prober if tables else None
                self._spares[hash_mb, tables] = table, Searcher(self._network, table, prober, 0)
            table, searcher = self._spares[hash_mb, tables]
            table.clear()
            searcher.clear()
            yield partial(self._run, (searcher,))

    def _glance(self, game: Game, multipv: int, **options: Any) -> list[SearchResult]:
        """The search of a level, which is the same whatever the Engine's settings."""
        with self._afresh(_GLANCE_HASH_MB, tables=False) as analyse:
            return analyse(game, multipv, claims=False, **options)

    def _judge(self, rule: Callable[[Game, Score], bool], game: Game | Board, color: Color) -> bool:
        """Asking again gets the same answer. A finished game has nothing to accept or resign."""
        game, color = snapshot(game), instance("color", color, Color)
        if game.outcome is not None:
            return False
        with self._afresh(_GLANCE_HASH_MB) as analyse:
            standing = analyse(game, 1, nodes=JUDGING_NODES)[0].standing
        return rule(game, standing if color is game.turn else -standing)

    def _label(self, positions: Any, scores: Any, depth: int, routes: Any = None) -> None:
        """For `rl`: scores an (N, 4) uint32 array of valid compiled positions, as `job.label`."""
        with self._claimed():
            label(self._searchers[0], positions, scores, depth, routes)


def snapshot(game: Game | Board) -> Game:
    """A copy, so that another thread or task may go on with the game meanwhile."""
    return game.copy() if isinstance(game, Game) else Game(board_of("game", game))


def _playable(game: Game | Board) -> Game:
    game = snapshot(game)
    if game.outcome is not None:
        raise GameOverError(f"there is nothing to search: the game is over ({game.outcome})")
    return game


def _check_watchers(on_progress: Progress | None, stop: Event | None) -> None:
    optional_callback("on_progress", on_progress)
    if iscoroutinefunction(on_progress):
        raise wrong_type("on_progress", "a plain function, except in search_async", on_progress)
    if stop is not None:
        instance("stop", stop, Event)


def _among(game: Game, root_moves: Iterable[Move | str] | None) -> set[Move] | None:
    if root_moves is None:
        return None
    if isinstance(root_moves, str | bytes) or not isinstance(root_moves, Iterable):
        raise wrong_type("root_moves", "a list of moves", root_moves)
    moves = {game.board.parse_move(move) for move in root_moves}
    if not moves:
        raise InvalidArgumentError("root_moves must be None or hold a move")
    return moves
