"""The numbers of a 64-bit Python, where a beginner's code meets them."""

import _csv
import collections
import functools
import itertools
import random
import re
import sys
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from ...driver.core.built_in_types import replace_member

NATIVE_MAXSIZE = sys.maxsize


def length(items: Any) -> int:
    """`len`, which for a range need not fit in 32 bits."""
    return (items[-1] - items[0]) // items.step + 1 if type(items) is range and items else len(items)


def choice(self: Any, seq: Any) -> Any:
    """Python's own would pay for two calls of `length` in every draw."""
    try:
        count = len(seq)
    except OverflowError:
        count = length(seq)
    if not count:
        raise IndexError("Cannot choose from an empty sequence")
    return seq[self._randbelow(count)]


def narrowing(function: Any, kept: int = 0) -> Callable[..., Any]:
    """A function to which a count that C cannot hold means "no limit". Argument number `kept` is no count."""

    def narrow(value: Any) -> Any:
        return max(-NATIVE_MAXSIZE, min(value, NATIVE_MAXSIZE)) if type(value) is int else value

    def call(*arguments: Any, **keywords: Any) -> Any:
        narrowed = [value if at == kept else narrow(value) for at, value in enumerate(arguments, 1)]
        return function(*narrowed, **{name: narrow(value) for name, value in keywords.items()})

    return call


def take_maxsize_as_count() -> None:
    """This slows what it wraps, so it is only for code that names `maxsize`."""
    for name in ("split", "rsplit", "replace"):
        replace_member(str, name, narrowing(getattr(str, name)))
    replace_member(list, "insert", narrowing(list.insert, kept=3))
    for module, names in ((re, "split sub subn"), (itertools, "islice"), (functools, "lru_cache")):
        module.__dict__.update({name: narrowing(getattr(module, name)) for name in names.split()})
    members = {"__init__": narrowing(collections.deque.__init__), "__module__": "collections"}
    collections.__dict__["deque"] = type("deque", (collections.deque,), members)


def widen_numbers() -> None:
    sys.__dict__["maxsize"] = 2**63 - 1
    _csv.__dict__["field_size_limit"] = narrowing(_csv.field_size_limit)
    random.Random.choice = choice
    random.__dict__.update(len=length, choice=vars(random)["_inst"].choice)


def keep_native_maxsize(module: Any) -> None:
    """For a standard module that hands `sys.maxsize` to C."""
    module.sys = SimpleNamespace(maxsize=NATIVE_MAXSIZE)
