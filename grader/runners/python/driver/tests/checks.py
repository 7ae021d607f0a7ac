"""Notes what a test compares, to say afterwards what was expected and what the student's code gave."""

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from sys import _getframe
from typing import Any

from ..core.errors import places_of
from ..core.steps import shown
from .student_calls import Call

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "is": operator.is_,
    "is not": operator.is_not,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}
OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "is": "is not", "in": "not in", "true": "false"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
# The same demand, made of the other side.
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "in": "has", "not in": "has not"}
IS_EXPECTED = re.compile(
    r"""(?i)[-\d'"[({]|[fbr]+['"]|(True|False|None)$|[\w.]*(expect|correct|want|approx)"""
)
MOST_TEXT = 4000

Site = tuple[Any, ...]


class Checks:
    """`inspect` gets the two sides of each comparison."""

    def __init__(self, inspect: Callable[[Any, Any], object]) -> None:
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

    def compared(self, left: Any, right: Any, site: Site) -> Any:
        self.inspect(left, right)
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

    def unmet(self, error: BaseException, call: Call | None) -> dict[str, Any] | None:
        """The protocol's `Unmet`, if `error` came of the last check."""
        if not self.last:
            return None
        path, (first, last, demand, *sources), sides, outcome = self.last
        if not any(file == path and first <= line <= last for file, line, _ in places_of(error)):
            return None
        with suppress(Exception):
            demand = OPPOSITES[demand] if outcome else demand
        own = own_side(sides, sources, demand, call)
        if own == 1:
            sides, sources, demand = sides[::-1], sources[::-1], MIRRORED.get(demand, demand)
        origin = "unknown" if own is None else origin_of(sides[0], call)
        are_texts = all(type(side) is str for side in sides) and demand in ("==", "has")
        is_text = are_texts and (origin == "printed" or any("\n" in side.strip() for side in sides))
        values = [side[:MOST_TEXT] if is_text else shown(side) for side in sides]
        sources = [source[:200] for source in sources]
        return {"demand": demand, "origin": origin, "isText": is_text, "sources": sources, "values": values}


def origin_of(value: Any, call: Call | None) -> str:
    if call and not call.is_program and not call.error and value is call.value:
        return "returned"
    is_printed = call and type(value) is str and value.strip() in call.printed
    return "printed" if call and is_printed and (value.strip() or not call.printed) else "derived"


def own_side(sides: tuple[Any, ...], sources: list[str], demand: str, call: Call | None) -> int | None:
    """Which side the student's code made. Tests put it first or second as they please."""
    if len(sides) == 1:
        return 0
    is_expected = [IS_EXPECTED.match(source) is not None for source in sources]
    is_made = [origin_of(side, call) != "derived" for side in sides]
    for first, second in ([not it for it in is_expected], is_made):
        if first != second:
            return int(second)
    return 1 if demand in ("in", "not in") else None
