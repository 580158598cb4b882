"""Runs each fuzz_*.py harness under atheris: `python -m tests.fuzz [NAME ...] --seconds 120`."""

import argparse
import subprocess
import sys
from importlib import import_module
from pathlib import Path

NAMES = sorted(path.stem.removeprefix("fuzz_") for path in Path(__file__).parent.glob("fuzz_*.py"))


def fuzz(name, seconds):
    import atheris

    with atheris.instrument_imports(include=["checkers"]):
        harness = import_module(f"tests.fuzz.fuzz_{name}")
    corpus = Path("build/fuzz", name)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(harness.SEEDS):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={corpus}-", "-verbosity=0"]
    atheris.Setup([sys.argv[0], str(corpus), *options, "-print_final_stats=1"], harness.check)
    atheris.Fuzz()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", default=NAMES, metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--seconds", type=int, default=120, help="for each harness")
arguments = parser.parse_args()
if len(arguments.names) == 1:
    fuzz(arguments.names[0], arguments.seconds)
else:  # libFuzzer ends its process, so each harness gets its own.
    for each in arguments.names:
        print(f"fuzzing {each}", flush=True)
        command = [sys.executable, "-m", "tests.fuzz", each, f"--seconds={arguments.seconds}"]
        subprocess.run(command, check=True)
