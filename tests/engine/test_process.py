"""The engine in a process of its own: signals, forks, exit and memory."""

import os
import subprocess
import sys
import sysconfig
import textwrap

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")
SEARCHES = int(os.environ.get("SOAK_SEARCHES", 1000))
PRELUDE = "import math, os, signal, threading\nfrom checkers import *\n"


def run(script, prelude=PRELUDE):
    command = [sys.executable, "-W", "ignore", "-c", prelude + textwrap.dedent(script)]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout.strip()


@posix_only
@pytest.mark.parametrize("work", ["engine.search(Board(), time=math.inf)", "Board().perft(30)"])
def test_ctrl_c_interrupts_and_the_engine_goes_on(work):
    script = f"""
        engine = Engine(1, threads=2)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
            {work}
        except KeyboardInterrupt:
            print(engine.search(Board(), depth=3).depth)
    """
    assert run(script) == "3"


SEARCH_IN_BACKGROUND = """
        engine, started = Engine(1, threads=2), threading.Event()
        options = dict(time=math.inf, on_progress=lambda _: started.set())
        threading.Thread(target=engine.search, args=[Board()], kwargs=options, daemon=True).start()
        started.wait()
"""


def test_python_exits_during_a_search():
    assert run(SEARCH_IN_BACKGROUND + "        print('leaving')") == "leaving"


@posix_only
def test_an_engine_works_after_a_fork_in_mid_search():
    script = """
        expected, statuses = Engine(1).evaluate(Board()), set()
        for _ in range(20):
            if os.fork() == 0:
                sound = engine.evaluate(Board()) == expected
                os._exit(sound * engine.search(Board(), depth=6).depth)
            statuses.add(os.waitstatus_to_exitcode(os.wait()[1]))
        print(*statuses)
    """
    assert run(SEARCH_IN_BACKGROUND + script) == "6"


@posix_only
@pytest.mark.parametrize(("seed", "games"), [(None, 4), (7, 1)])
@pytest.mark.parametrize("level", ["Level.EASY", "Level.HARD"], ids=["level", "book"])
def test_forked_workers_play_different_games_unless_seeded(level, seed, games):
    script = f"""
        engine = Engine(1, seed={seed}, book=True)
        engine.choose(Board(), {level})
        for _ in range(4):
            if os.fork() == 0:
                print(*(engine.choose(Board(), {level}) for _ in range(30)), flush=True)
                os._exit(0)
            os.wait()
    """
    assert len(set(run(script).splitlines())) == games


reads_memory = pytest.mark.skipif(
    sys.platform != "linux" or "ASAN_OPTIONS" in os.environ, reason="reads /proc; no sanitizers"
)


@reads_memory
def test_twenty_engines_that_play_easy_fit_in_200_mb():
    script = """
        engines = [Engine() for _ in range(20)]
        for engine in engines:
            for game in Game(), Game(Board("B:WK32:BK1,K2,K3")):
                for _ in range(2):
                    game.push(engine.choose(game, Level.EASY))
            engine.accepts_draw(game, Color.BLACK)
            engine.reset()
        print(int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20)
    """
    assert int(run(script)) < 200


@reads_memory
# The built-in tables decode their blocks as they are first needed; a long soak nears all 9 MB.
@pytest.mark.parametrize(
    ("tables", "most_growth"), [(False, 1), (True, 9 if SEARCHES > 1000 else 3)]
)
def test_memory_is_the_hash_and_little_more_and_stays_so(tables, most_growth):
    script = f"""
        import random, time
        from concurrent.futures import ThreadPoolExecutor

        def megabytes():
            pages = int(open("/proc/self/statm").read().split()[1])
            return pages * os.sysconf("SC_PAGE_SIZE") / 2**20

        def soak(searches):
            game = Game()
            for _ in range(searches):
                game = Game() if game.outcome else game
                search = pool.submit(engine.search, game, nodes=chance.randint(1, 3000))
                time.sleep(chance.random() * 0.0003)
                engine.stop()
                game.push(search.result().move)

        chance, pool, before = random.Random(1), ThreadPoolExecutor(3), megabytes()
        engine = Engine(hash_mb=16, threads=2, tablebase={tables})
        engine.search(Game(), nodes=100_000)
        soak(500)
        warm = megabytes()
        soak({SEARCHES})
        print(megabytes() - before, megabytes() - warm)
    """
    total, growth = map(float, run(script).split())
    # Without the GIL, Python keeps a heap for each thread.
    assert 16 <= total <= 16 + (30 if sysconfig.get_config_var("Py_GIL_DISABLED") else 20)
    assert growth < most_growth


WITHOUT_THREADS = """
        import asyncio, sys
        sys.modules["mmap"] = sys.modules["numpy"] = None

        def refuse(thread):
            raise RuntimeError("can't start new thread")

        threading.Thread.start = refuse
        from checkers import *
        engine, depths, stop = Engine(1, threads=2), [], threading.Event()
"""


def test_an_engine_needs_no_thread_mmap_or_numpy():
    script = """
        result = engine.search(Board(), depth=16, on_progress=lambda r: depths.append(r.depth))
        assert depths == list(range(1, 17))
        alone = Engine(1).search(Board(), depth=16)
        assert abs(result.score - alone.score) < 10
        print(alone.nodes, alone.score)
        assert all(engine.choose(Board(), level, time=0.01) for level in Level)
        assert engine.search(Board("W:WK19,K23:B12,K28")).win_in == 61
        assert asyncio.run(engine.search_async(Board(), depth=3)).depth == 3
    """
    with_threads = "r = Engine(1).search(Board(), depth=16); print(r.nodes, r.score)"
    assert run(WITHOUT_THREADS + script, "import threading") == run(with_threads)


def test_a_search_with_no_thread_stops_in_every_way():
    script = """
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for end in stop.set, engine.stop, lambda: 1 / 0, lambda: signal.raise_signal(signal.SIGINT):
            stop.clear()
            try:
                engine.search(Board(), time=math.inf, stop=stop, on_progress=lambda _: end())
                print("stopped")
            except BaseException as error:
                print(type(error).__name__)
        print(engine.search(Board(), depth=3).depth)
    """
    expected = ["stopped", "stopped", "ZeroDivisionError", "KeyboardInterrupt", "3"]
    assert run(WITHOUT_THREADS + script).split() == expected


def test_importing_the_library_loads_nothing_heavy():
    heavy = "{'numpy', 'rich', 'asyncio', 'starlette', 'uvicorn', 'dask', 'pettingzoo', 'torch'}"
    assert (
        run(f"import sys; Engine(1).search(Board(), depth=1); print({heavy} & set(sys.modules))")
        == "set()"
    )
