"""Makes `random` repeatable, and with it all that asks the system for random bytes."""

import os
import random
import sys
from typing import Any

shared: random.Random = vars(random)["_inst"]
seed_with = random.Random.seed
# The same for an int, but written in C, so it uses no built-in that a student may have patched.
seed_with_int = vars(random.Random.__mro__[1])["seed"]
state = {"seed": 0, "unseeded": 0}


def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    if a is None:
        state["unseeded"] += 1
        a = state["unseeded"] << 32 | state["seed"]
    seed_with(self, a, version)


def system_bytes(size: int, flags: int = 0) -> bytes:
    return random.Random().randbytes(size)


def make_repeatable() -> None:
    """Covers `random.seed()`, `Random()`, `SystemRandom()` and `os.urandom`, and so `secrets` and `uuid`."""
    random.Random.seed = seed
    random.__dict__.update(seed=shared.seed, _urandom=system_bytes)
    for name in vars(os).keys() & {"urandom", "getrandom"}:
        setattr(os, name, staticmethod(system_bytes))


def reseed(value: int) -> None:
    state["seed"] = value
    vars(shared).clear()
    vars(shared)["gauss_next"] = None
    seed_with_int(shared, value)
    if seed_numpy := getattr(sys.modules.get("numpy.random"), "seed", None):
        seed_numpy(value)


def restart(value: int) -> None:
    """Begins a case."""
    state["unseeded"] = 0
    reseed(value)
