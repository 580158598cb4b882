"""Keeps the harnesses working; `make fuzz` does the real fuzzing."""

from importlib import import_module
from pathlib import Path

import pytest


@pytest.mark.parametrize("name", sorted(path.stem for path in Path(__file__).parent.glob("fuzz_*")))
def test_the_seeds_and_their_halves_pass(name):
    harness = import_module(f"tests.fuzz.{name}")
    assert harness.SEEDS
    for seed in harness.SEEDS:
        harness.check(seed)
        harness.check(seed[: len(seed) // 2])
