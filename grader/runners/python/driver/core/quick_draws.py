"""The draws that `random` makes most, in one Python call each instead of three. The numbers are the same."""

import random
from functools import update_wrapper
from types import MethodType
from typing import Any

from .randomness import shared

FEW = 256
BITS = tuple(count.bit_length() for count in range(FEW))

# Anything out of the ordinary goes to these, so that it raises what Python raises.
usual = dict(vars(random.Random))


def randint(self: random.Random, a: Any, b: Any) -> Any:
    if type(a) is not int or type(b) is not int or not 0 < (count := b - a + 1) < FEW:
        return usual["randint"](self, a, b)
    while (drawn := self.getrandbits(BITS[count])) >= count:
        pass
    return a + drawn


def choice(self: random.Random, seq: Any) -> Any:
    if not 0 < (count := len(seq)) < FEW:
        return usual["choice"](self, seq)
    while (drawn := self.getrandbits(BITS[count])) >= count:
        pass
    return seq[drawn]


def shuffle(self: random.Random, x: Any, *others: Any, **named: Any) -> None:
    if type(x) is not list or len(x) >= FEW or others or named:
        return usual["shuffle"](self, x, *others, **named)
    for last in range(len(x) - 1, 0, -1):
        while (drawn := self.getrandbits(BITS[last + 1])) > last:
            pass
        x[last], x[drawn] = x[drawn], x[last]


def bound(draw: Any) -> MethodType:
    return MethodType(update_wrapper(draw, usual[draw.__name__]), shared)


QUICK = {draw.__name__: bound(draw) for draw in (randint, choice, shuffle)}


def quicken() -> None:
    """For a judged case only: any other may mock the methods of `Random` that these do without."""
    random.__dict__.update(QUICK)
