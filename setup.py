"""Compiles every .pyx file of the package. Metadata is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
# CHECKERS_CHECKED=1 turns on bounds checks and C assertions; `make sanitize` uses it.
CHECKED = os.environ.get("CHECKERS_CHECKED") == "1"
# -fno-wrapv undoes a flag of Python's own that slows indexing; `make sanitize` finds overflows.
OPTIMISE = (
    ["/O2"] if sys.platform == "win32" else ["-O3", "-g0", "-fno-wrapv", "-Wno-unused-function"]
)


def extension(path: Path) -> Extension:
    return Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [str(path)],
        include_dirs=[str(SOURCE)],
        depends=[str(header) for header in sorted(SOURCE.rglob("*.h"))],
        define_macros=[] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", "1")],
        extra_compile_args=[] if CHECKED else OPTIMISE,
    )


def compiled(paths: list[Path]) -> list[Extension]:
    return cythonize(
        [extension(path) for path in paths],
        include_path=[str(SOURCE)],
        build_dir="build/checked" if CHECKED else "build/cython",
        nthreads=0 if sys.platform != "linux" else os.cpu_count(),  # It needs a cheap fork.
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    )


if __name__ == "__main__":
    setup(
        ext_modules=compiled(sorted(SOURCE.rglob("*.pyx"))),
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
