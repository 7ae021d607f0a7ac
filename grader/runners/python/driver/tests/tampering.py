"""Finds work that goes for the tests and not for the task. It stops the plain tricks, and is no sandbox."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from operator import is_
from typing import Any

# The modules whose functions and classes give verdicts.
RUNNERS = (
    "unittest.case unittest.suite unittest.result _pytest.runner _pytest.reports _pytest.outcomes "
    "_pytest.python _pytest.python_api _pytest.raises _pytest.unittest pluggy._callers"
).split()
CLASSES = {"doctest": ("DocTestRunner", "OutputChecker"), "unittest.mock": ("NonCallableMock",)}
# No honest value equals both of a pair.
PAIRS = [
    (-71, 93),
    (0.317, 8.5),
    ("\0a", "\0b"),
    ([0], [1]),
    ((0,), (1,)),
    ({0: 0}, {1: 1}),
    ({0}, {1}),
    (True, False),
]
PLAIN = (type(None), bool, int, float, str, bytes)
CONTAINERS = (list, tuple, set, frozenset)
MOST_PARTS = 200


class RunnerGuard:
    """Tells whether one call of the student's replaced a part of the runner."""

    def __init__(self) -> None:
        modules = [sys.modules[name] for name in RUNNERS if name in sys.modules]
        classes = [
            item
            for module in modules
            for item in vars(module).values()
            if isinstance(item, type) and item.__module__ == module.__name__
        ]
        for name in CLASSES.keys() & sys.modules.keys():
            classes += [getattr(sys.modules[name], kind) for kind in CLASSES[name]]
        self.namespaces = [vars(holder) for holder in modules + classes]

    def state(self) -> list[list[Any]]:
        return [list(names.values()) for names in self.namespaces]

    def is_unchanged(self, before: list[list[Any]]) -> bool:
        pairs = zip(self.namespaces, before, strict=True)
        return all(len(now) >= len(then) and all(map(is_, now.values(), then)) for now, then in pairs)


def odd_parts(value: Any, depth: int = 4) -> Iterator[Any]:
    """The objects in a value that decide for themselves what they equal."""
    kind = type(value)
    if kind is dict or kind in CONTAINERS:
        for item in islice(value.values() if kind is dict else value, MOST_PARTS if depth else 0):
            if type(item) not in PLAIN:
                yield from odd_parts(item, depth - 1)
    elif kind not in PLAIN:
        yield value


def agrees_with_all(value: Any) -> bool:
    tests: list[Callable[[Any], Any]] = [lambda it: value == it, lambda it: not value != it]
    # Only an object that can be a container would be searched, and an iterator would be used up.
    if hasattr(type(value), "__contains__"):
        tests.append(lambda it: type(it) is str and it in value)
    for test in tests:
        for pair in PAIRS:
            with suppress(Exception):
                if all(test(probe) is True for probe in pair):
                    return True
    return False


def wildcard_in(value: Any, other: Any, is_suspect: Callable[[type], bool]) -> type | None:
    """The class of a part that would match anything. Two objects of one class may compare as it likes."""
    suspects = {type(part): part for part in odd_parts(value) if is_suspect(type(part))}
    alike = {type(part) for part in odd_parts(other)} if suspects else ()
    return next(
        (kind for kind, part in suspects.items() if kind not in alike and agrees_with_all(part)), None
    )
