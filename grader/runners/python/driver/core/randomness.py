"""Makes `random` repeatable, also where the student asks for a seed from the system."""

import random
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


def system_bytes(count: int) -> bytes:
    return random.Random().randbytes(count)


def make_repeatable() -> None:
    """Covers `random.seed()`, `random.Random()` and `random.SystemRandom()`."""
    random.Random.seed = seed
    random.__dict__.update(seed=shared.seed, _urandom=system_bytes)


def reseed(value: int) -> None:
    state["seed"] = value
    vars(shared).clear()
    vars(shared)["gauss_next"] = None
    seed_with_int(shared, value)


def restart(value: int) -> None:
    """Begins a case."""
    state["unseeded"] = 0
    reseed(value)
