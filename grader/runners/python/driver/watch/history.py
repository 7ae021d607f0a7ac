"""What a watched run did: each value, with those that it was made from."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .sites import Site
from .variables import MOST_ITEMS, attributes_of

UNKNOWN = object()
MUTABLE = (list, dict, set)
# Stands for the owner of what is assigned in the body of a class.
CLASSES = object()


class Event:
    """One time that a site ran."""

    __slots__ = ("site", "value", "inputs", "scope", "decision", "time", "key", "then", "results", "earlier")

    def __init__(self, site: Site, value: Any, inputs: list["Event"], scope: "Scope") -> None:
        history = scope.history
        history.time = self.time = history.time + 1
        history.latest = self
        self.site = site
        self.value = value
        self.inputs = inputs
        self.scope = scope
        # The scope's latest test or lap, which in turn has the one before it.
        self.decision = scope.decision
        # The index, key or attribute that it read or stored.
        self.key: Any = UNKNOWN
        # The value as it was at the time.
        self.then = value.copy() if type(value) in MUTABLE and len(value) <= MOST_ITEMS else value
        # What the student's functions and comprehensions gave it.
        self.results: list[Event] = []
        # For a target that grows, its last store.
        self.earlier: Event | None = None
        if self.time > history.last_time:
            history.on_full()


class History:
    """`on_full` is called for each event past `last_time`, and must raise."""

    def __init__(self, sites: list[Site], last_time: int, on_full: Callable[[], object]) -> None:
        self.sites = sites
        self.last_time = last_time
        self.on_full = on_full
        self.time = 0
        self.latest: Event | None = None
        # What was returned, and no expression has taken yet.
        self.results: list[Event] = []
        # The stores and method calls that changed each object, by its id.
        self.changes: dict[int, list[Event]] = {}
        # The same for each attribute or item, by `address_of`.
        self.stores: dict[tuple[int, Any], list[Event]] = {}
        # By a variable's or attribute's name: what changed something in it, or might have.
        self.near: dict[str, list[Event]] = {}
        self.tests: list[Event] = []
        # The last run of each call that writes to a file.
        self.written: dict[int, Event] = {}
        # The text that the call under way has printed, and then each text with its call.
        self.unclaimed = ""
        self.printed: list[tuple[str, Event | None]] = []

    def note_near(self, event: Event) -> None:
        for name in event.site.names:
            self.near.setdefault(name, []).append(event)

    def note_change(self, owner: Any, event: Event) -> None:
        self.changes.setdefault(id(owner), []).append(event)
        self.stores.setdefault(address_of(owner, event.key), []).append(event)

    def stores_to(self, owner: Any, key: Any) -> list[Event]:
        """With the key UNKNOWN, the changes that have none, such as `extend`."""
        return self.stores.get(address_of(owner, key), [])


class Scope:
    """One run of a module or function. The rewritten code calls its methods, each with a site's index."""

    def __init__(self, history: History, outer: "Scope | None") -> None:
        self.history = history
        self.sites = history.sites
        self.outer = outer
        self.entry: Event | None = None
        self.decision: Event | None = None
        self.variables: dict[str, Event] = {}
        # The values that wait for the rest of their statement.
        self.pending: list[Event] = []

    def event(self, index: int, value: Any) -> Event:
        site, pending, results = self.sites[index], self.pending, self.history.results
        start = len(pending)
        while start and site.first <= pending[start - 1].site.index < index:
            start -= 1
        event = Event(site, value, pending[start:], self)
        del pending[start:]
        while results and event.inputs and results[-1].time > event.inputs[-1].time:
            event.results.append(results.pop())
        event.results.reverse()
        return event

    def see(self, index: int, value: Any) -> Any:
        self.pending.append(self.event(index, value))
        return value

    def read(self, index: int, value: Any) -> Any:
        site = self.sites[index]
        store = self.holder_of(site.node.id).variables.get(site.node.id)
        is_current = store and (store.value is value or store.value is UNKNOWN)
        self.pending.append(Event(site, value, [store] if store and is_current else [], self))
        return value

    def holder_of(self, name: str) -> "Scope":
        return self if name in self.variables or not self.outer else self.outer.holder_of(name)

    def call(self, index: int, value: Any) -> Any:
        event, history = self.event(index, value), self.history
        self.pending.append(event)
        if history.unclaimed:
            history.printed.append((history.unclaimed, event))
            history.unclaimed = ""
        if event.site.writes:
            history.written[index] = event
        receiver = receiver_of(event)
        if event.site.names and receiver and type(receiver.value) in MUTABLE:
            if event.inputs[0].site.node.attr == "append":
                event.key = len(receiver.value) - 1
            history.note_change(receiver.value, event)
        return value

    def give(self, index: int, value: Any) -> Any:
        event = self.event(index, value)
        self.history.results.append(event)
        return value

    def discard(self, index: int, value: Any) -> None:
        event = self.event(index, value)
        if value is not None and not event.inputs[-1].site.names:
            self.history.note_near(event)

    def test(self, index: int, value: Any) -> Any:
        self.decide(self.event(index, value))
        return value

    def decide(self, event: Event) -> None:
        self.decision = event
        self.history.tests.append(event)
        self.history.note_near(event)

    def loop(self, index: int, items: Iterable[Any]) -> Iterator[Any]:
        start = self.event(index, items)
        if start.site.kind == "clause":
            self.pending.append(start)
        return self.laps(start, iter(items))

    def laps(self, start: Event, items: Iterator[Any]) -> Iterator[Any]:
        """A lap's value is its item, and its key how many came before. The last event has no value."""
        number = -1
        for number, item in enumerate(items):
            lap = Event(start.site, item, start.inputs, self)
            lap.key = number
            self.decide(lap)
            for target in start.site.targets:
                self.store(target, lap, iter(()))
            yield item
        end = Event(start.site, UNKNOWN, start.inputs, self)
        end.key = number + 1
        self.decide(end)

    def enter(self, index: int, *arguments: Any) -> "Scope":
        site, scope, latest = self.sites[index], Scope(self.history, self), self.history.latest
        pending = latest.scope.pending if latest else []
        calls = [at for at, one in enumerate(pending) if callable(one.value)]
        given = pending[calls[-1] :] if calls else []
        # The entry's input is the expression that named the function.
        scope.entry = Event(site, None, given[:1], scope)
        given = [*given[0].inputs[:1], *given[1:]] if given else []
        for parameter, value in zip(site.targets, arguments, strict=True):
            at = next((at for at, one in enumerate(given) if one.value is value), None)
            inputs = [] if at is None else [given.pop(at)]
            scope.variables[parameter.node.arg] = Event(parameter, value, inputs, scope)
        return scope

    def assign(self, index: int) -> None:
        event = self.event(index, UNKNOWN)
        parts = iter(event.inputs)
        source = event if event.site.kind == "Delete" else next(parts)
        for target in event.site.targets:
            self.store(target, source, parts)

    def update(self, index: int, value: Any = UNKNOWN) -> None:
        """`a += b` is stored as `a = a + b`, whose first input is the last store to `a`."""
        event = self.event(index, value)
        *parts, operand = event.inputs
        target = event.site.targets[0]
        if parts:
            event.value = event.then = item_of(parts[0].value, key_of(target, parts))
        earlier = self.last_store(target, parts)
        event.inputs = [earlier, operand] if earlier else [operand]
        if type(event.value) in MUTABLE:
            self.history.note_change(event.value, event)
        self.store(target, event, iter(parts))

    def last_store(self, target: Site, parts: list[Event]) -> Event | None:
        if not parts:
            return self.holder_of(target.node.id).variables.get(target.node.id)
        return next(reversed(self.history.stores_to(parts[0].value, key_of(target, parts))), None)

    def store(self, target: Site, source: Event, parts: Iterator[Event]) -> None:
        """`parts` are the owners and indexes in the statement's targets."""
        kind, history = type(target.node).__name__, self.history
        if target.kind == "unpack":
            for position, inner in enumerate(target.targets):
                item = Event(target, item_of(source.value, position), [source], self)
                item.key = position
                self.store(inner, item, parts)
            return
        own = [next(parts) for _ in range({"Attribute": 1, "Subscript": 2}.get(kind, 0))]
        event = Event(target, source.value, [source, *own], self)
        if target.grows and type(source.value) is str and (own or kind == "Name"):
            event.earlier = self.last_store(target, own)
        if own:
            event.key = key_of(target, own)
            history.note_change(own[0].value, event)
            history.note_near(event)
        elif kind == "Name":
            name = target.node.id
            is_outer = self.entry and self.outer and name in self.entry.site.names
            (self.outer.holder_of(name) if self.outer and is_outer else self).variables[name] = event
            if not self.entry:
                event.key = f".{name}"
                history.note_change(CLASSES, event)


def receiver_of(call: Event) -> Event | None:
    """`a` in `a.b()`."""
    function = call.inputs[0]
    return function.inputs[0] if function.site.kind == "Attribute" else None


def key_of(site: Site, parts: list[Event]) -> Any:
    """An attribute's name has a dot in front. An index counts from the start."""
    if len(parts) == 1:
        return f".{site.node.attr}"
    owner, key = parts[0].then, parts[1].value
    return key + len(owner) if type(key) is int and key < 0 and type(owner) in (list, tuple, str) else key


def is_plain(key: Any) -> bool:
    return type(key) in (int, str) or (type(key) is tuple and all(map(is_plain, key)))


def address_of(owner: Any, key: Any) -> tuple[int, Any]:
    """Any other key could run the student's `__hash__`."""
    return id(owner), key if is_plain(key) else (None, id(key))


def item_of(owner: Any, key: Any) -> Any:
    if type(owner) in (list, tuple, str):
        return owner[key] if type(key) is int and 0 <= key < len(owner) else UNKNOWN
    if isinstance(owner, dict):
        return dict.get(owner, key, UNKNOWN) if is_plain(key) else UNKNOWN
    return attributes_of(owner).get(key[1:], UNKNOWN) if type(key) is str else UNKNOWN
