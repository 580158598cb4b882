import statistics
import time

import pytest


@pytest.fixture
def race(benchmark, capsys, request):
    """Times two functions that return how much work they did, and gives our rate over theirs.

    They take turns, so that a slow spell of the machine falls on both.
    """

    def race(ours, theirs, peer, rounds=15):
        rates = {ours: [], theirs: []}

        def timed(work):
            started = time.perf_counter()
            done = work()
            rates[work].append(done / (time.perf_counter() - started))

        benchmark.pedantic(timed, [ours], setup=lambda: timed(theirs), rounds=rounds)
        our_rate, their_rate = map(statistics.median, rates.values())
        ratio = our_rate / their_rate
        benchmark.extra_info.update(rate=our_rate, peer=peer, peer_rate=their_rate, ratio=ratio)
        with capsys.disabled():
            print(f"\n{request.node.name}: {our_rate:,.0f}/s, {peer} {their_rate:,.0f}/s", end="")
            print(f", ratio {ratio:.2f}")
        return ratio

    return race
