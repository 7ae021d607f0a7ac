"""The draws that `random` makes most, in one Python call each instead of three. The numbers are the same."""

import random
from functools import update_wrapper
from types import MethodType
from typing import Any

# Anything out of the ordinary goes to these, so that it raises what Python raises.
usual = dict(vars(random.Random))


def randint(self: random.Random, a: Any, b: Any) -> Any:
    if type(a) is not int or type(b) is not int or a > b:
        return usual["randint"](self, a, b)
    count = b - a + 1
    bits = count.bit_length()
    drawn = self.getrandbits(bits)
    while drawn >= count:
        drawn = self.getrandbits(bits)
    return a + drawn


def choice(self: random.Random, seq: Any) -> Any:
    count = len(seq)
    if not count:
        return usual["choice"](self, seq)
    bits = count.bit_length()
    drawn = self.getrandbits(bits)
    while drawn >= count:
        drawn = self.getrandbits(bits)
    return seq[drawn]


def quicken(shared: random.Random) -> None:
    """Only the module's own functions change, since a subclass of `Random` may draw in another way."""
    draws: list[Any] = [randint, choice]
    for draw in draws:
        random.__dict__[draw.__name__] = MethodType(update_wrapper(draw, usual[draw.__name__]), shared)
