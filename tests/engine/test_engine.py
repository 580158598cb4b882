"""How a search is limited, watched, stopped and shared."""

import asyncio
import math
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from checkers import (
    ArgumentTypeError,
    Board,
    Clock,
    Color,
    Engine,
    EngineBusyError,
    Game,
    GameOverError,
    InvalidArgumentError,
)
from checkers.engine.limits import DEFAULT_SECONDS, Limit


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("nodes", [1, 2, 100, 5000])
def test_a_node_limit_is_never_passed(threads, nodes):
    result = Engine(1, threads).search(Board(), nodes=nodes)
    assert result.move in Board().legal_moves
    assert 0 < result.nodes <= nodes


def test_the_first_limit_reached_ends_the_search(engine):
    assert engine.search(Board(), depth=3, nodes=10**30, time=math.inf).depth == 3
    assert engine.search(Board(), depth=10**30, nodes=1000, time=1000).nodes == 1000
    assert 1 <= engine.search(Board(), depth=90, time=0).depth < 90


def test_the_default_limit():
    assert Limit()._bounds().seconds == DEFAULT_SECONDS == 1


@pytest.mark.parametrize("clock", [Clock(60, 1), Clock(0.01, 5), Clock(10, 0, 1), Clock(0)])
def test_a_clock_is_never_overdrawn(clock):
    assert Limit(clock=clock)._bounds().seconds <= 0.8 * clock.remaining


@pytest.mark.parametrize(
    ("fen", "is_sinking"),
    [("B:W21-32:B1-12", False), ("W:W18,19,21,24-26,28-32:B1-5,7-10,12,16", True)],
)
def test_a_sinking_position_gets_more_of_the_clock(engine, monkeypatch, fen, is_sinking):
    """With nodes in the place of the clock's seconds."""
    bounds = Limit(clock=Clock(1e6))._bounds()
    assert bounds.seconds > bounds.patience * bounds.soft_seconds

    def depth(bounds):
        monkeypatch.setattr(Limit, "_bounds", lambda *_, **__: bounds)
        engine.reset()
        return engine.search(Board(fen)).depth

    limits = [bounds._replace(soft_nodes=nodes) for nodes in (5_000, 10_000, 20_000, 40_000)]
    assert any(depth(each) > depth(each._replace(patience=1)) for each in limits) == is_sinking


def test_a_forced_move_takes_nothing_off_the_clock(engine):
    assert engine.search(Board("B:W18,21,32:B1,2,14"), clock=Clock(3600)).depth == 1


def test_progress_comes_once_a_depth_in_the_calling_thread(engine):
    seen = []
    result = engine.search(
        Board(), depth=7, on_progress=lambda report: seen.append((report, threading.get_ident()))
    )
    assert [report.depth for report, _ in seen] == list(range(1, 8))
    assert {thread for _, thread in seen} == {threading.get_ident()}
    assert (seen[-1][0].pv, seen[-1][0].nodes) == (result.pv, result.nodes)


def test_an_error_in_the_callback_ends_the_search_and_frees_the_engine(engine):
    with pytest.raises(ZeroDivisionError):
        engine.search(Board(), time=math.inf, on_progress=lambda _: 1 / 0)
    assert engine.search(Board(), depth=2).depth == 2


def test_stop_from_another_thread_and_a_busy_engine():
    engine, started = Engine(1, threads=2), threading.Event()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(
            engine.search, Board(), time=math.inf, on_progress=lambda _: started.set()
        )
        try:
            assert started.wait(60)
            for call in lambda: engine.search(Board(), depth=1), engine.reset:
                with pytest.raises(EngineBusyError, match="already searching"):
                    call()
        finally:
            engine.stop()
        assert search.result().move in Board().legal_moves


def test_stop_with_no_search_does_nothing(engine):
    engine.stop()
    assert engine.search(Board(), depth=8).depth == 8


def test_a_stop_event_works_before_the_search_begins(engine):
    stop = threading.Event()
    stop.set()
    assert engine.search(Board(), time=math.inf, stop=stop).move in Board().legal_moves


def test_engines_side_by_side_do_not_disturb_each_other():
    def search(_):
        result = Engine(hash_mb=1).search(Board(), nodes=100_000)
        return result.pv, result.score

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(search, range(4))) == {search(0)}


def test_several_threads_find_the_same_win():
    engine = Engine(hash_mb=2, threads=4, tablebase=False)
    assert engine.search(Board("W:WK26,K27:B21,K25"), depth=24).win_in == 11


def test_an_awaited_search_leaves_the_loop_free_and_can_be_cancelled(engine):
    async def main():
        reports = asyncio.Queue()
        task = asyncio.create_task(
            engine.search_async(Board(), time=math.inf, on_progress=reports.put_nowait)
        )
        assert (await reports.get()).depth == 1
        with pytest.raises(EngineBusyError):
            await engine.search_async(Board(), depth=1)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return await engine.search_async(Game(), depth=5, clock=Clock(600, 1))

    assert asyncio.run(main()).depth == 5


def test_choosing_can_be_cancelled_and_progress_can_be_awaited(engine):
    depths = []

    async def report(result):
        await asyncio.sleep(0)
        depths.append(result.depth)

    async def main():
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(engine.choose_async(Board(), time=math.inf), 0.02)
        await engine.search_async(Board(), depth=3, on_progress=report)
        return await engine.choose_async(Board(), 1)

    assert asyncio.run(main()) in Board().legal_moves
    assert depths == [1, 2, 3]
    with pytest.raises(ArgumentTypeError, match="except in search_async"):
        engine.search(Board(), on_progress=report)


def test_a_finished_game_cannot_be_searched(engine):
    resigned = Game()
    resigned.resign(Color.BLACK)
    for position in resigned, Board("B:W17,K32:B28"), Board("B:W:B1"):
        for call in engine.search, engine.analyse, engine.choose:
            with pytest.raises(GameOverError):
                call(position)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"time": -1}, InvalidArgumentError),
        ({"time": math.nan}, InvalidArgumentError),
        ({"time": "1"}, ArgumentTypeError),
        ({"depth": 0}, InvalidArgumentError),
        ({"depth": 2.5}, ArgumentTypeError),
        ({"nodes": -5}, InvalidArgumentError),
        ({"multipv": 0}, InvalidArgumentError),
        ({"clock": 60}, ArgumentTypeError),
        ({"on_progress": 1}, ArgumentTypeError),
        ({"stop": True}, ArgumentTypeError),
    ],
)
def test_bad_limits(engine, options, error):
    with pytest.raises(error, match=f"{next(iter(options))} must be"):
        engine.analyse(Board(), **options)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Engine(hash_mb=0), InvalidArgumentError),
        (lambda: Engine(threads=0), InvalidArgumentError),
        (lambda: Engine(seed="x"), ArgumentTypeError),
        (lambda: Engine(tablebase=3), ArgumentTypeError),
        (lambda: Engine(network=3), ArgumentTypeError),
        (lambda: Engine(1).search("B:W32:B1"), ArgumentTypeError),
        (lambda: Engine(network="a\0b"), InvalidArgumentError),
        (lambda: Engine(1).choose(Board(), 1, time=-1), InvalidArgumentError),
        (lambda: Clock(-1), InvalidArgumentError),
        (lambda: Clock(1, math.nan), InvalidArgumentError),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error, match="must be"):
        call()
