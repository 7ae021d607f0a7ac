"""Where one event's value, or one part of it, came from."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from .history import CLASSES, MUTABLE, UNKNOWN, Event, History, key_of, receiver_of

# How one event bears on another, as in the protocol's `Link.route`.
VALUE, REMADE, INDEX, OWNER, CONTROL, LAP, NEAR = "vriocln"
# Besides the whole (None), a character (its index) and an `Item`: only which object it is, or its change.
IDENTITY, CHANGE = "identity", "change"
SEQUENCES = (list, tuple)
MOST_SEARCHED = 120


class Item(NamedTuple):
    """A part of an item of a collection."""

    key: Any
    value: Any
    part: Any


Source = tuple[Event, Any, str]
# The protocol's `Link.role`, and the sources.
Account = tuple[str, list[Source]]


def wholes(events: Iterable[Event], edge: str = VALUE) -> list[Source]:
    return [(event, None, edge) for event in events]


class Sources:
    """Reads a history backward."""

    def __init__(self, history: History, has_crashed: bool = False) -> None:
        self.history = history
        self.has_crashed = has_crashed

    def of(self, event: Event, part: Any) -> Account:
        if part == CHANGE:
            role = "computes" if reorders(event) else "disturbs" if self.disturbs_loop(event) else "stores"
            return role, self.of_change(event, None, VALUE)
        role, sources = self.of_value(event, part)
        if part is None and event.site.kind in ("Name", "Attribute", "Subscript"):
            sources += self.changes_to(event.value, event.time)
        return role, sources

    def of_value(self, event: Event, part: Any) -> Account:
        kind, inputs = event.site.kind, event.inputs
        if kind == "Constant":
            return "writes", []
        if kind == "end":
            return "ends", []
        if kind == "Name":
            near = self.near(event, event.site.node.id, inputs[0].time if inputs else 0)
            is_built_up = type(part) is int and len(event.value) > 1
            near = [one for one in near if one[0].scope is event.scope and not is_built_up]
            return "passes", [*((store, part, VALUE) for store in inputs), *near]
        if kind == "store":
            role = "stores" if len(inputs) > 2 else "passes"
            return role, self.of_change(event, part, INDEX)
        if kind in ("loop", "clause"):
            if event.value is UNKNOWN or part == CONTROL:
                return "loops", wholes(inputs)
            return "passes", self.of_item(inputs[0], event, Item(event.key, event.value, part))
        if kind == "unpack":
            return "passes", self.of_item(inputs[0], event, Item(event.key, event.value, part))
        if kind == "Attribute" and not event.results:
            return self.of_attribute(event, part)
        if kind == "Subscript" and not event.results and type(inputs[1].value) is not slice:
            item = Item(key_of(event.site, inputs), event.value, part)
            sources = [*self.of_item(inputs[0], event, item), (inputs[0], IDENTITY, VALUE)]
            return "picks", [*sources, (inputs[1], None, INDEX)]
        if kind == "discard":
            return "discards", []
        if kind in ("parameter", "give", "test", "NamedExpr"):
            role = "leaves" if hasattr(event.site.node, "is_early") else "passes"
            return role, [(one, None if part == CONTROL else part, VALUE) for one in inputs]
        if kind in ("IfExp", "BoolOp"):
            tests = [(one, None, VALUE if one.site.kind == "Compare" else REMADE) for one in inputs[:-1]]
            return "passes", [(inputs[-1], part, VALUE), *tests]
        if event.results and event.results[-1].value is event.value and kind == "Call":
            return "passes", [(event.results[-1], part, VALUE)]
        return self.of_operation(event, part)

    def of_operation(self, event: Event, part: Any) -> Account:
        kind, operands = event.site.kind, operands_of(event)
        if type(part) is int and type(event.value) is str:
            return self.of_character(event, event.value, part)
        if type(part) is Item and (sources := self.of_built_item(event, part)):
            is_repeated = (
                kind == "BinOp" and type(part.value) in MUTABLE and self.history.changes.get(id(part.value))
            )
            return "shares" if is_repeated and is_product(event) else "passes", sources
        if part == IDENTITY:
            return "passes", []
        if kind == "Compare":
            return "passes" if any(type(one.value) is bool for one in operands) else "tests", wholes(operands)
        if kind == "Subscript" and not event.results and event.inputs[1].value.step is None:
            return "picks", wholes(operands)
        is_plain = kind in ("List", "Tuple", "Dict", "Set", "Slice") or is_negation(event) or is_copy(event)
        return "passes" if is_plain else "computes", wholes(operands)

    def disturbs_loop(self, change: Event) -> bool:
        """Whether it resized a list under a loop over it. A loop over its indexes shows that by crashing."""
        if change.site.kind == "Call":
            owner = change.inputs[0].inputs[0]
        elif change.site.kind == "store" and type(change.site.statement).__name__ == "Delete":
            owner = change.inputs[1]
        else:
            return False
        lap = control_of(change)
        for _ in range(len(change.site.deciders)):
            if lap and lap.site.kind == "loop" and lap.site in change.site.deciders:
                source = lap.inputs[0]
                while source.site.kind == "Call" and source.inputs[1:] and self.is_view(source.value):
                    source = source.inputs[-1]
                if source.value is owner.value:
                    return True
            lap = lap and control_of(lap)
        return False

    def is_view(self, value: Any) -> bool:
        return type(value) is enumerate or (self.has_crashed and type(value) in (range, int))

    def of_attribute(self, event: Event, part: Any) -> Account:
        owner, key = event.inputs[0], key_of(event.site, event.inputs)
        item = Item(key, event.value, part)
        own = self.store_of(owner.value, event.time, item)
        store = own or self.store_of(CLASSES, event.time, item)
        near = self.near(event, key[1:], store.time if store else 0)
        if not store:
            return "passes", [(owner, None, VALUE), *near]
        is_shared = not own and id(event.value) in self.history.changes
        return "passes", [(store, "shared" if is_shared else part, VALUE), (owner, IDENTITY, OWNER), *near]

    def of_change(self, change: Event, part: Any, index_edge: str) -> list[Source]:
        """What a store, or a call such as `append`, put in, and what chose the place."""
        if change.site.kind == "store":
            value, *address = change.inputs
            owners = [(one, IDENTITY, OWNER if len(address) == 1 else VALUE) for one in address[:1]]
            return [(value, part, VALUE), *owners, *wholes(address[1:], index_edge)]
        return wholes(change.inputs[1:])

    def of_item(self, collection: Event, reader: Event, item: Item) -> list[Source]:
        """The last store of an item, or else the expression that built the collection."""
        if type(collection.value) is str:
            return [(collection, item.key if type(item.key) is int else None, VALUE)]
        change = self.store_of(collection.value, reader.time, item)
        if not change:
            moves = [one for one in self.changes_to(collection.value, reader.time) if reorders(one[0])]
            return [(collection, item, VALUE), *moves]
        if change.site.kind == "store":
            return [(change, item.part, VALUE)]
        return self.among(change.inputs[1:], change, item)

    def store_of(self, owner: Any, time: int, item: Item) -> Event | None:
        """The one with the item's key, or else the last that put in its value: a list may have shifted."""
        for store in reversed(between(self.history.stores_to(owner, item.key), 0, time)):
            if store.value is UNKNOWN or puts_in(store, item.value):
                return store
        changes = between(self.history.changes.get(id(owner), []), 0, time) if type(owner) in MUTABLE else []
        return next(
            (one for one in reversed(changes) if one.site.kind != "store" and puts_in(one, item.value)), None
        )

    def of_built_item(self, event: Event, item: Item) -> list[Source]:
        operands = operands_of(event)
        listed = event.results or (operands if event.site.kind in ("List", "Tuple") else [])
        if type(item.key) is int and item.key < len(listed) and listed[item.key].value is item.value:
            return [(listed[item.key], item.part, VALUE)]
        if len(operands) == 1 and type(operands[0].value) is str and type(event.value) is list:
            is_spelt_out = len(event.value) == len(operands[0].value)
            return [(operands[0], item.key, VALUE)] if is_spelt_out else []
        return self.among(operands, event, item)

    def among(self, operands: list[Event], user: Event, item: Item) -> list[Source]:
        """The operand that is the item, or that holds it."""
        for operand in operands:
            if operand.value is item.value:
                return [(operand, item.part, VALUE)]
            if holds(operand.then, item.value):
                at = next(at for at, one in enumerate(operand.then) if one is item.value)
                return self.of_item(operand, user, item._replace(key=at))
        return []

    def of_character(self, event: Event, text: str, index: int) -> Account:
        """Finds each operand in the text in turn, which follows `+`, `join`, formats and padding alike."""
        operands = operands_of(event)
        if event.site.kind == "Subscript" and type(operands[0].value) is str:
            position = range(len(operands[0].value))[operands[1].value][index]
            return "passes", [(operands[0], position, VALUE), (operands[1], None, INDEX)]
        if is_product(event):
            counts = [one for one in operands if type(one.value) is int]
            is_given = all(one.site.kind in ("Name", "Attribute") for one in counts)
            return "passes" if is_given else "computes", wholes(counts)
        is_join = event.site.kind == "Call" and getattr(event.inputs[0].site.node, "attr", "") == "join"
        start, unused = 0, operands[:1] if is_join else []
        for operand in operands[len(unused) :]:
            items = operand.then if type(operand.then) in SEQUENCES else None
            for key, value in enumerate([operand.value] if items is None else items):
                piece = value if type(value) is str else str(value) if type(value) in (int, float) else None
                found = -1 if piece is None else text.find(piece, start)
                if piece is None or found < 0:
                    unused.append(operand)
                    continue
                start = found + len(piece)
                if found <= index < start:
                    part = index - found if type(value) is str else None
                    if items is None:
                        return "passes", [(operand, part, REMADE if part is None else VALUE)]
                    return "passes", self.of_item(operand, event, Item(key, value, part))
        return "computes", wholes(unused)

    def changes_to(self, value: Any, time: int) -> list[Source]:
        changes = self.history.changes.get(id(value), []) if type(value) in MUTABLE else []
        return [(change, CHANGE, VALUE) for change in latest_of(changes, 0, time)]

    def near(self, reader: Event, name: str, since: int) -> list[Source]:
        """Since a name's last store: the tests that passed over a change to it, and changes inside it."""
        events = latest_of(self.history.near.get(name, []), since, reader.time)
        parts = {"store": CHANGE, "discard": None}
        return [
            (event, parts.get(event.site.kind, CONTROL), NEAR) for event in events if may_have_skipped(event)
        ]


def may_have_skipped(event: Event) -> bool:
    """A loop that went round has passed over nothing."""
    if event.site.kind in ("loop", "clause"):
        return event.value is UNKNOWN and event.key == 0
    if type(event.site.node).__name__ != "While":
        return True
    return event.value is False and all(one.site is not event.site for one in decisions_before(event))


def decisions_before(event: Event) -> Iterator[Event]:
    """The tests and laps of its scope, latest first."""
    decision = event.decision
    while decision:
        yield decision
        decision = decision.decision


def reorders(change: Event) -> bool:
    return change.site.kind == "Call" and change.inputs[0].site.node.attr in ("sort", "reverse")


def first_with(store: Event, part: Any) -> Event:
    """Of the stores that built a string up, the one that added a character."""
    while type(part) is int and (earlier := store.earlier) and type(earlier.value) is str:
        if part >= len(earlier.value) or not store.value.startswith(earlier.value):
            break
        store = earlier
    return store


def control_of(event: Event) -> Event | None:
    """The test or lap that let an event happen."""
    deciders = event.site.deciders
    return next((one for one in decisions_before(event) if one.site in deciders), None) if deciders else None


def between(events: list[Event], since: int, until: int) -> list[Event]:
    """The last few within a span of time."""
    start, end = (bisect(events, time, key=lambda event: event.time) for time in (since, until - 1))
    return events[max(start, end - MOST_SEARCHED) : end]


def latest_of(events: list[Event], since: int, until: int) -> list[Event]:
    """Of each site."""
    return list({event.site.index: event for event in between(events, since, until)}.values())


def puts_in(change: Event, value: Any) -> bool:
    if change.site.kind == "store":
        return change.value is value
    return any(one.value is value or holds(one.then, value) for one in change.inputs[1:])


def operands_of(event: Event) -> list[Event]:
    if event.site.kind != "Call":
        return [*(one for one in event.inputs if one.site.kind != "clause"), *event.results] or event.inputs
    receiver = receiver_of(event)
    return [*([receiver] if receiver else []), *event.inputs[1:], *event.results]


def holds(collection: Any, value: Any) -> bool:
    return type(collection) in SEQUENCES and any(one is value for one in collection[:MOST_SEARCHED])


def is_product(event: Event) -> bool:
    return type(getattr(event.site.node, "op", None)).__name__ == "Mult"


def is_copy(event: Event) -> bool:
    """Whether it only joins or converts sequences."""
    if event.site.kind == "Call":
        return any(event.inputs[0].value is kind for kind in SEQUENCES)
    return (
        type(event.value) in SEQUENCES and event.site.kind in ("BinOp", "AugAssign") and not is_product(event)
    )


def is_negation(event: Event) -> bool:
    return type(getattr(event.site.node, "op", None)).__name__ == "Not"
