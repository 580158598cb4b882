import pytest

from checkers import Engine


@pytest.fixture
def engine():
    return Engine(hash_mb=2, tablebase=False)
