"""Tells whether a case may have changed anything but its own modules, so that Python must be renewed."""

import builtins
import re
import sys
from abc import ABCMeta
from collections.abc import Mapping
from functools import cached_property
from types import ModuleType
from typing import Any

from .streams import Streams

# These have no settings and touch no file, so `SharedState.watch` can see each way to change them.
STATELESS = frozenset(
    "__future__ abc bisect builtins collections collections.abc copy dataclasses datetime enum fractions "
    "functools heapq itertools json math operator random re statistics string textwrap time typing".split()
)
# Code that names only these of `sys` changes none of its settings.
PLAIN_IN_SYS = frozenset("exit maxsize platform stderr stdin stdout version version_info".split())
WORD = re.compile(rb"\b_?[A-Za-z]\w*")

loaded = sys.modules
built_ins = vars(builtins)


class SharedState:
    """It undoes nothing. It spares a renewal to the cases that stay within `STATELESS`, as most do."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.sources = [source for path, source in files.items() if path.endswith(".py")]
        self.is_touched = False
        self.built_ins: list[Any] | None = None
        # By the id of the module or class: its names, and what their values were.
        self.watched: dict[int, tuple[Mapping[str, Any], list[Any]]] = {}

    @cached_property
    def words(self) -> set[str]:
        return {word.decode() for word in set(WORD.findall(b" ".join(self.sources)))}

    def touch(self) -> None:
        self.is_touched = True

    def begin_case(self) -> None:
        self.built_ins = list(built_ins.values())
        # It has this case's streams.
        if self.watched.pop(id(sys), None):
            self.watch_sys()

    def note_import(self, name: str, is_in_files: bool) -> None:
        """Of a module that is not the submission's own. Only what its files say of it is known."""
        if name == "sys" and is_in_files and PLAIN_IN_SYS.issuperset(self.words.intersection(vars(sys))):
            self.watch_sys()
        elif name not in STATELESS:
            self.touch()
        elif not self.is_touched:
            self.watch(loaded[name])

    def watch_sys(self) -> None:
        Streams.are_in_reach = True
        self.watched.setdefault(id(sys), (vars(sys), list(vars(sys).values())))

    def watch(self, holder: object) -> None:
        """A module or class, and those in it that the code names. A change in other things would not show."""
        if id(holder) in self.watched:
            return
        names = vars(holder)
        self.watched[id(holder)] = (names, list(names.values()))
        for name in self.words.intersection(names):
            if isinstance(names[name], (type, ModuleType)):
                self.watch(names[name])
            elif isinstance(names[name], (dict, list, set)) or name.startswith("_"):
                self.touch()
        if isinstance(holder, ABCMeta) and "register" in self.words:
            self.touch()

    def is_as_new(self) -> bool:
        if self.built_ins is None:
            return True
        try:
            return (
                not self.is_touched
                and list(built_ins.values()) == self.built_ins
                and all(list(names.values()) == values for names, values in self.watched.values())
            )
        # A value that has been replaced is compared by its own `__eq__`.
        except Exception:
            return False
