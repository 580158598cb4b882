"""The default kernel beside each other one that this processor runs, on the same searches."""

from functools import partial

import pytest

from checkers import Engine
from checkers.engine.benchmark import run_searches
from checkers.engine.network.evaluation import KERNELS
from checkers.engine.network.files import KERNEL_VARIABLE

DEFAULT, *OTHERS = KERNELS


def nodes_searched(engine):
    return run_searches(engine, depth=20)[0]


@pytest.mark.parametrize("other", OTHERS)
def test_the_default_kernel_is_the_fastest(race, monkeypatch, other):
    searches = []
    for kernel in DEFAULT, other:
        monkeypatch.setenv(KERNEL_VARIABLE, kernel)
        searches.append(partial(nodes_searched, Engine(hash_mb=16)))
    assert race(*searches, other) > 1
