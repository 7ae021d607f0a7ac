"""Notes what a test compares, to say afterwards what was expected and what the student's code gave."""

import re
from collections.abc import Callable
from contextlib import suppress
from sys import _getframe
from typing import Any

from ..core.errors import places_of
from ..core.steps import shown
from ..core.values import type_name
from .student_calls import Call, StudentCalls
from .test_code import OPERATORS

OPERATIONS = dict(OPERATORS.values())
OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "is": "is not", "in": "not in", "true": "false"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
# The same demand, made of the other side.
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "in": "has", "not in": "has not"}
IS_LITERAL = re.compile(
    r"""[-\d'"[({]|[fbr]+['"]|(True|False|None|int|float|str|bool|list|tuple|dict|set)$"""
)
IS_EXPECTED = re.compile(r"(?i)(\b|_)(exp|corr|want|approx|model|right)")
IS_ACTUAL = re.compile(r"(?i)(\b|_)(out|actual|res|got|student)")
MOST_TEXT = 4000

Site = tuple[Any, ...]


class Checks:
    """`inspect` gets the two sides of each comparison."""

    def __init__(self, calls: StudentCalls, inspect: Callable[[Any, Any], object]) -> None:
        self.calls = calls
        self.inspect = inspect
        self.count = 0
        self.restart()

    def restart(self) -> None:
        self.last: tuple[str, Site, tuple[Any, ...], Any] | None = None
        # What the test gave to one of unittest's methods as its own message.
        self.message: tuple[Any] | None = None

    def note(self, site: Site, sides: tuple[Any, ...], outcome: Any) -> None:
        self.count += 1
        self.last, self.message = (_getframe(2).f_code.co_filename, site, sides, outcome), None

    def operated(self, left: Any, right: Any, symbol: str, variable: str = "") -> Any:
        operation = OPERATIONS[symbol]
        if type(left) in (int, float, str):
            return operation(left, right)
        method, template = f"__{operation.__name__}__", f"{{}} {symbol} {{}}"
        return self.calls.use(method, template, (left, right), variable, lambda: operation(left, right))

    def compared(self, left: Any, right: Any, site: Site) -> Any:
        self.inspect(left, right)
        if self.calls.is_own_class(type(left)) and all(map(self.is_constructed, site[3:])):
            # The comparison itself is what is tested.
            outcome = self.operated(left, right, site[2])
            self.note((*site[:2], "true", f"{site[3]} {site[2]} {site[4]}"), (outcome,), outcome)
        else:
            self.note(site, (left, right), outcome := OPERATIONS[site[2]](left, right))
        return outcome

    def sides(self, left: Any, right: Any, site: Site) -> tuple[Any, Any]:
        self.inspect(left, right)
        self.note(site, (left, right), False)
        return left, right

    def truth(self, value: Any, site: Site | None) -> Any:
        if site:
            self.note(site, (value,), value)
        else:
            self.count += 1
        return value

    def unmet(self, error: BaseException) -> tuple[dict[str, Any] | None, Call | None]:
        """The protocol's `Unmet`, if `error` came of the last check, and the call behind it."""
        if not self.last:
            return None, None
        path, (first, last, demand, *sources), sides, outcome = self.last
        # A test may catch its own failed check, and fail again in other words.
        places = places_of(error) + (
            places_of(error.__context__) if isinstance(error.__context__, AssertionError) else []
        )
        if not any(file == path and first <= line <= last for file, line, _ in places):
            return None, None
        with suppress(Exception):
            demand = OPPOSITES[demand] if outcome else demand
        makers = [self.maker_of(source) for source in sources]
        latest = self.calls.made[-1] if self.calls.made else None
        origins = [origin_of(side, maker or latest) for side, maker in zip(sides, makers, strict=True)]
        own = own_side(sources, makers, origins, demand)
        origin, call = ("unknown", latest) if own is None else (origins[own], makers[own] or latest)
        if own == 1:
            sides, sources, demand = sides[::-1], sources[::-1], MIRRORED.get(demand, demand)
        are_texts = all(type(side) is str for side in sides) and demand in ("==", "has")
        is_text = (
            are_texts and call is not None and own is not None and (origin == "printed" or call.is_program)
        )
        values = [side[:MOST_TEXT] if is_text else shown(side) for side in sides]
        sources = [source[:200] for source in sources]
        unmet = {"demand": demand, "origin": origin, "isText": is_text, "sources": sources, "values": values}
        if call and is_text and sides[0] in call.printed:
            unmet["printedAt"] = call.printed.index(sides[0])
        return unmet, call

    def maker_of(self, source: str) -> Call | None:
        """The last call whose result the test gave a name that stands in `source`. A constructor is none."""
        words = re.findall(r"\w+", source)
        call = next((it for it in reversed(self.calls.made) if it.variable in words), None)
        return None if call and call.name == type_name(type(call.value)) else call

    def is_constructed(self, source: str) -> bool:
        return source.isidentifier() and self.maker_of(source) is None


def origin_of(value: Any, call: Call | None) -> str:
    if call and not call.is_program and not call.error and value is call.value:
        return "returned"
    is_printed = call and type(value) is str and value.strip() in call.printed
    return "printed" if call and is_printed and (value.strip() or not call.printed) else "derived"


def own_side(sources: list[str], makers: list[Call | None], origins: list[str], demand: str) -> int | None:
    """Which side the student's code made. Tests put it first or second as they please."""
    if len(sources) == 1:
        return 0
    signs = (
        [not IS_LITERAL.match(source) for source in sources],
        [maker is not None for maker in makers],
        [not IS_EXPECTED.search(source) for source in sources],
        [origin != "derived" for origin in origins],
        [IS_ACTUAL.search(source) is not None for source in sources],
        [False, demand in ("in", "not in")],
    )
    return next((int(second) for first, second in signs if first != second), None)
