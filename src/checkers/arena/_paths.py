"""Paths as users give them."""

import os
from pathlib import Path

from checkers._checks import quoted, wrong_type
from checkers.errors import InvalidArgumentError


def checked_path(name: str, value: object) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a path", value)
    if "\0" in str(value):
        raise InvalidArgumentError(f"{name} must be a path, not {quoted(value)}")
    return Path(os.path.expanduser(value))  # noqa: PTH111 (Path's raises for an unknown user)
