"""The endgame tables in the user's cache, which the commands that analyse use by default."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from platformdirs import user_cache_path

from checkers._checks import printable
from checkers._system.paths import checked_path
from checkers.cli.options import add_setting
from checkers.tablebase import Tablebase

DEFAULT = "default: those that `checkers tablebase build` has cached, or else the built-in ones"

_VARIABLE = "CHECKERS_CACHE"
_BUILT_IN_PIECES = 4


def cache_folder() -> Path:
    if moved := os.environ.get(_VARIABLE):
        return checked_path(_VARIABLE, moved).absolute() / "tables"
    return user_cache_path("checkers", appauthor=False) / "tables"


def cached_tables() -> Path | None:
    """The cache's folder, if it holds more than is built in. Says so on standard error."""
    folder = cache_folder()
    if (pieces := Tablebase.pieces_in(folder)) <= _BUILT_IN_PIECES:
        return None
    print(printable(f"Using the tables of up to {pieces} pieces in {folder}"), file=sys.stderr)
    return folder


def add_tables(parser: ArgumentParser) -> None:
    """Takes the place of the `tablebase` of `add_engine_options`."""
    add_setting(parser, "tablebase", True, DEFAULT)


def chosen_tables(arguments: Namespace) -> bool | str | Path:
    """The `tablebase` keyword for the arguments of `add_tables`."""
    chosen: bool | str | None = getattr(arguments, "tablebase", None)
    if chosen is not None:
        return chosen
    if getattr(arguments, "scheduler", None):  # Other machines do not have this one's cache.
        print("The workers use the built-in tables; --tablebase names others", file=sys.stderr)
        return True
    return cached_tables() or True
