"""Finds a file by a name that only Windows or macOS would take, such as `Data\\words.txt`."""

import builtins
import io
import os
from typing import Any

from .scratch import Scratch

real_open, real_stat = io.open, os.stat


def adapt_open() -> None:
    """`pathlib` goes through `io.open`, and every test for a file through `os.stat`."""
    os.stat = staticmethod(stat)
    for module in (builtins, io):
        vars(module)["open"] = staticmethod(open)


def open(file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
    Scratch.is_changed |= mode not in ("r", "rb", "rt")
    try:
        return real_open(file, mode, *others, **options)
    except FileNotFoundError:
        found = spelled_as_stored(os.fsdecode(file)) if "r" in mode else None
        if found is None:
            raise
    return real_open(found, mode, *others, **options)


def stat(path: Any, **options: Any) -> os.stat_result:
    try:
        return real_stat(path, **options)
    except FileNotFoundError:
        found = None if options.get("dir_fd") else spelled_as_stored(os.fsdecode(path))
        if found is None:
            raise
    return real_stat(found, **options)


def spelled_as_stored(path: str) -> str | None:
    """The one file under the current folder that the path names, whatever its capitals and slashes."""
    found = "."
    if not path:
        return None
    try:
        for part in os.path.relpath(path.replace("\\", "/")).split(os.sep):
            (name,) = (name for name in os.listdir(found) if name.lower() == part.lower())
            found = os.path.join(found, name)
    except (OSError, ValueError):
        return None
    return found
