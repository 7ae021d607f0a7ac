"""Walks back from a wrong result, and sums up what each line did for it as the protocol's `Link`s."""

from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import count, islice, pairwise
from typing import Any

from .history import MUTABLE, UNKNOWN, Event, History, Scope, address_of
from .sources import (
    CONTROL,
    IDENTITY,
    INDEX,
    LAP,
    NEAR,
    OWNER,
    REMADE,
    VALUE,
    Item,
    Source,
    Sources,
    control_of,
    decisions_before,
    first_with,
)
from .variables import MOST_ITEMS, is_data, shown

LENGTHS = {VALUE: 1, REMADE: 4, CONTROL: 6, INDEX: 7, NEAR: 9, LAP: 10, OWNER: 14}
MOST_VISITS = 600
MOST_LINKS = 60
MOST_VARIABLES = 4
COLLECTIONS = (*MUTABLE, tuple)
READS = ("Name", "Attribute", "Subscript")
WHOLE_LINES = ("give", "test", "loop", "discard")

Link = dict[str, Any]


class Slicer:
    """`step_start` is the time at which the watched step began."""

    def __init__(
        self, history: History, files: Mapping[str, bytes], step_start: int, has_crashed: bool
    ) -> None:
        self.history = history
        self.sources = Sources(history, has_crashed)
        self.lines = {
            file: source.removeprefix(b"\xef\xbb\xbf").splitlines() for file, source in files.items()
        }
        self.step_start = step_start

    def links_from(self, origins: list[Source], printed: Mapping[int, str] | None = None) -> list[Link]:
        """The nearest first, and a line once for each thing that it did. `printed` is by a call's time."""
        links: list[Link] = []
        known: dict[tuple[Any, ...], int] = {}
        visited: set[tuple[int, Any]] = set()
        order = count()
        # Besides a source: the event by which the walk came to its line, its route, and the link before.
        queue: list[tuple[int, int, Event, Any, Event, str, int | None]] = []
        for event, part, _ in origins:
            heappush(queue, (0, next(order), event, part, event, "", None))
        while queue and len(visited) < MOST_VISITS and len(links) < MOST_LINKS:
            length, _, event, part, entry, route, before = heappop(queue)
            if (event.time, name_of(part)) in visited:
                continue
            visited.add((event.time, name_of(part)))
            role, sources = self.account_of(
                event, part, (printed or {}).get(event.time) if not route else None
            )
            here = before
            is_operand = role == "writes" and route.endswith((REMADE, INDEX))
            if event.site.kind != "parameter" and not is_operand:
                oddity = oddity_of(event)
                outcome = event.value if type(event.value) is bool else None
                key = (
                    event.site.file,
                    line_of(event, entry),
                    role,
                    oddity,
                    outcome if role == "tests" else None,
                )
                if key not in known:
                    known[key] = len(links)
                    details = {"role": role, "route": route, "before": before, "oddity": oddity}
                    links.append(self.link_of(event, entry) | details)
                here = known[key]
                if role == "writes" and not (route + links[here]["route"]).strip(VALUE):
                    links[here]["role"] = role if links[here]["time"] == entry.time else "repeats"
            if event is entry and part != IDENTITY:
                sources += deciders_of(event)
            for found, inner, edge in sources:
                source = first_with(found, inner)
                if (source.time, name_of(inner)) in visited:
                    continue
                is_same_line = source.site.statement is event.site.statement and source.scope is event.scope
                is_inside = is_same_line and source.site.kind not in ("store", "test", "loop", "clause")
                turn = edge if edge != VALUE else REMADE if role in ("computes", "tests") else ""
                further = length + LENGTHS.get(turn, 0) + (not is_inside)
                onward = (entry, route + turn, before) if is_inside else (source, route + turn + VALUE, here)
                heappush(queue, (further, next(order), source, inner, *onward))
        return links

    def account_of(self, event: Event, part: Any, text: str | None) -> tuple[str, list[Source]]:
        if text is not None and type(part) is int:
            return self.sources.of_character(event, text, part)
        if part == "shared":
            return "shares", []
        if part == "local":
            return "local", []
        if part == "call":
            return "calls", []
        return self.sources.of(event, part)

    def link_of(self, event: Event, entry: Event) -> Link:
        link = {
            "file": event.site.file,
            "line": line_of(event, entry),
            "time": entry.time,
            "isEarlier": event.time <= self.step_start,
            "callers": [
                {"file": one.site.file, "line": one.site.node.lineno} for one in entries_of(event.scope)
            ],
            "variables": self.variables_of(entry),
        }
        is_whole = entry.site.kind in WHOLE_LINES and entry.site.node is entry.site.statement
        if (is_whole or entry.site.kind == "store") and self.is_showable(entry):
            link["value"] = shown(entry.then)
        if entry.site.kind == "store":
            link["target"] = self.text_of(entry)
        return link

    def variables_of(self, entry: Event, *others: Event) -> list[tuple[str, str]]:
        """What a line read, as `self.size` or `row[x]`, with the values that it got."""
        found: dict[str, str] = {}
        waiting = [*reversed(others), entry]
        while waiting and len(found) < MOST_VARIABLES:
            event = waiting.pop()
            kind = event.site.kind
            is_shown = kind in READS and self.is_showable(event) and (text := self.text_of(event))
            if is_shown:
                found.setdefault(text, shown(event.then))  # pyright: ignore
            inputs = event.inputs[1:] if is_shown or kind == "AugAssign" else event.inputs
            if kind != "Name":
                waiting += [one for one in reversed(inputs) if one.site.statement is entry.site.statement]
        return list(found.items())

    def is_showable(self, event: Event) -> bool:
        """Whether its value is data, and can still be told as it was."""
        return is_data(event.then) and not self.has_changed(event.then, event.time, 2)

    def has_changed(self, value: Any, time: int, depth: int) -> bool:
        if type(value) not in COLLECTIONS:
            return False
        if (changes := self.history.changes.get(id(value))) and changes[-1].time > time:
            return True
        items = islice(value.values() if type(value) is dict else value, MOST_ITEMS if depth else 0)
        return any(self.has_changed(item, time, depth - 1) for item in items)

    def text_of(self, event: Event) -> str:
        node = event.site.node
        line = b"".join(self.lines[event.site.file][node.lineno - 1 : node.lineno])
        is_short = node.end_lineno == node.lineno and node.end_col_offset - node.col_offset <= 40
        return line[node.col_offset : node.end_col_offset].decode("utf-8", "replace") if is_short else ""


def deciders_of(event: Event) -> list[Source]:
    """The test that let a line run or, at the top of a function, the line that called it."""
    if decision := control_of(event):
        return [(decision, CONTROL, LAP if is_lap(decision) else CONTROL)]
    entry = event.scope.entry
    is_effect = event.site.kind not in ("give", "end", "parameter")
    return [(entry.inputs[0], "call", CONTROL)] if entry and entry.inputs and is_effect else []


def is_lap(decision: Event) -> bool:
    """Whether a loop went round. That it did says less than that it stopped."""
    if decision.site.kind == "test":
        return type(decision.site.node).__name__ == "While" and decision.value is not False
    return decision.value is not UNKNOWN


def line_of(event: Event, entry: Event) -> int:
    """A statement may take several lines. What it tests or works out is put at its own."""
    return (event if event.site.kind in ("Compare", "BinOp", "Constant") else entry).site.node.lineno


def name_of(part: Any) -> Any:
    return (id(part.value), name_of(part.part)) if type(part) is Item else part


def oddity_of(event: Event) -> str | None:
    """The protocol's `Link.oddity`."""
    if event.site.kind == "loop":
        return "empty" if event.value is UNKNOWN and event.key == 0 else None
    if event.site.kind != "Compare":
        return None
    is_while = type(event.site.statement).__name__ == "While"
    # Every counting loop ends so.
    if is_while and event.value is False:
        return None
    operators = [type(one).__name__ for one in event.site.node.ops]
    pairs = [
        (left, right)
        for operator, (left, right) in zip(operators, pairwise(event.inputs), strict=False)
        if operator in ("Lt", "LtE", "Gt", "GtE") and {type(left.value), type(right.value)} <= {int, float}
    ]
    if any(address_behind(left) == address_behind(right) for left, right in pairs):
        return "same"
    if equal := [left.value for left, right in pairs if left.value == right.value]:
        return "equal" if any(equal) else "zero"
    if is_while and any(one.site.node is event.site.statement for one in decisions_before(event)):
        return "again"
    return "negative" if any(one.value < 0 for pair in pairs for one in pair) else None


def address_behind(event: Event) -> object:
    """The item of a collection that a value was read from, through any variables."""
    while event.site.kind in ("Name", "store") and event.inputs:
        event = event.inputs[0]
    if event.site.kind == "Subscript":
        return address_of(event.inputs[0].value, event.inputs[1].value)
    return address_of(event.inputs[0].value, event.key) if event.site.kind == "loop" else object()


def entries_of(scope: Scope | None) -> list[Event]:
    """The calls under way, innermost first, up to a few."""
    entries: list[Event] = []
    while scope and scope.entry and len(entries) < 6:
        entries.append(scope.entry)
        scope = scope.entry.inputs[0].scope if scope.entry.inputs else None
    return entries
