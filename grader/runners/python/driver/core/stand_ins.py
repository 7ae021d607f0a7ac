"""Modules for drawing that only some Pythons have. Editors import them unasked, which must cost nothing."""

import sys
from types import ModuleType
from typing import Any, NoReturn

OPTIONAL = frozenset(["curses", "tkinter", "turtle"])

loaded = sys.modules


class Unavailable(type):
    """Makes classes that can be imported, looked into and derived from, but not called."""

    def __getattr__(cls, name: str) -> "Unavailable":
        return member_of(cls.__name__, name)

    def __call__(cls, *arguments: Any, **keywords: Any) -> NoReturn:
        raise ImportError(f"{cls.__name__} is not available while your code is graded")


def member_of(owner: str, name: str) -> Unavailable:
    if name.startswith("__"):
        raise AttributeError(name)
    return Unavailable(f"{owner}.{name}", (), {})


def stand_in_for(name: str) -> None:
    """Makes a module, and the packages above it, importable."""
    if name and name not in loaded:
        stand_in_for(name.rpartition(".")[0])
        module = loaded[name] = ModuleType(name)
        vars(module)["__getattr__"] = lambda member: member_of(name, member)
