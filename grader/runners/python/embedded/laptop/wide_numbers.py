"""The numbers of a 64-bit Python, where a beginner's code meets them."""

import _csv
import random
import sys
from types import SimpleNamespace
from typing import Any

NATIVE_MAXSIZE = sys.maxsize

set_field_limit = _csv.field_size_limit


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


def field_size_limit(*limit: int) -> int:
    return set_field_limit(*(min(size, NATIVE_MAXSIZE) for size in limit))


def widen_numbers() -> None:
    sys.__dict__["maxsize"] = 2**63 - 1
    _csv.__dict__["field_size_limit"] = field_size_limit
    random.Random.choice = choice
    random.__dict__.update(len=length, choice=vars(random)["_inst"].choice)


def keep_native_maxsize(module: Any) -> None:
    """For a standard module that hands `sys.maxsize` to C."""
    module.sys = SimpleNamespace(maxsize=NATIVE_MAXSIZE)
