"""Watches a failing case run again, and reports the protocol's `Slice`s of one of its steps."""

import _ast as ast
import builtins
import re
from collections.abc import Callable, Mapping
from json import JSONEncoder
from sys import _getframe
from types import CodeType
from typing import Any

from .history import Event, History, Scope
from .loops import slice_loop
from .sites import OPEN_SCOPE, Rewriter, Site
from .slices import Link, Slicer
from .sources import CHANGE, VALUE, Source, Sources, control_of, wholes

# Counted in events, not in time, so that a run is cut off in the same place on every runtime.
MOST_EVENTS = 60_000
EVENTS_OF_A_HANG = 12_000
MOST_GUARDS = 8
MOST_ORIGINS = 12
ATTRIBUTE = re.compile(r"\w+\.(\w+)")

# The protocol's `Watch`.
Request = tuple[int, str, list[Any]]

to_json = JSONEncoder().encode
built_ins = builtins.__dict__


class SeenEnough(BaseException):
    """Ends a run that has nothing more to show."""


class WatchedCode:
    """The student's files, each rewritten once for all watches."""

    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self.sources = sources
        self.sites: list[Site] = []
        self.compiled: dict[str, CodeType | None] = {}
        self.watcher: Watcher | None = None

    def watcher_for(self, request: Request | None, write: Callable[[bytes], object]) -> "Watcher | None":
        """For a job. It lets go of the last job's history, whose memory the next case may need."""
        self.watcher = request and Watcher(request, self, write)
        if request:
            built_ins[OPEN_SCOPE] = self.open_scope
        return self.watcher

    def open_scope(self) -> Scope | None:
        return self.watcher and Scope(self.watcher.history, None)

    def code_of(self, path: str) -> CodeType | None:
        if path in self.sources and path not in self.compiled:
            try:
                self.compiled[path] = Rewriter(self.sites, path).compile(self.sources[path])
            # Such a file runs as it is, and its causes have no trail.
            except (SyntaxError, RecursionError):
                self.compiled[path] = None
        return self.compiled.get(path)


class Watcher:
    """Runs the steps of one job up to the watched one, and leaves out the rest."""

    def __init__(self, request: Request, code: WatchedCode, write: Callable[[bytes], object]) -> None:
        self.steps_before, self.subject, self.spans = request
        self.files = code.sources
        self.write = write
        self.history = History(code.sites, MOST_EVENTS, self.cut_off)
        self.step_start = self.printed = 0
        # What the watched step reads, if it is like `account.balance`.
        self.attribute = ""
        self.is_reported = False

    def run(self, action: Callable[[Any], Any], argument: Any, stdout: Any) -> Any:
        if self.steps_before < 0:
            return None
        self.steps_before -= 1
        history = self.history
        history.latest = None
        if self.steps_before >= 0:
            return action(argument)
        self.step_start = history.time
        if read := type(argument) is tuple and ATTRIBUTE.fullmatch(argument[0]):
            self.attribute = read[1]
        if self.subject == "loop":
            history.last_time = history.time + EVENTS_OF_A_HANG
        write = stdout.write
        stdout.write = lambda text: self.on_write(text) or write(text)
        result = None
        try:
            result = action(argument)
            return result
        finally:
            stdout.write = write
            self.report(result)

    def on_write(self, text: Any) -> None:
        history = self.history
        if type(text) is not str:
            return
        self.printed += len(text)
        if self.spans and self.printed >= max(end for _, end in self.spans):
            history.last_time = min(history.last_time, history.time + 1)
        if _getframe(2).f_code.co_filename in self.files:
            history.unclaimed += text
        else:
            history.printed.append((text, history.results[-1] if history.results else None))

    def cut_off(self) -> None:
        if self.steps_before < 0:
            self.report(is_cut_off=True)
        raise SeenEnough

    def report(self, result: Any = None, is_cut_off: bool = False) -> None:
        if self.is_reported:
            return
        self.is_reported = True
        slicer = Slicer(self.history, self.files, self.step_start, self.subject == "crash")
        slices: list[list[Link]] = []
        if self.subject == "output":
            reached = [span for span in self.spans if not is_cut_off or span[0] < self.printed]
            slices = [self.slice_output(slicer, *span) if span in reached else [] for span in self.spans]
        elif self.subject == "loop":
            slices = [slice_loop(slicer)]
        elif not is_cut_off and self.subject == "guards":
            slices = [slicer.links_from(wholes(tests)) for tests in self.guards()]
        elif not is_cut_off:
            written = [one for one in self.history.written.values() if self.subject == "file"]
            origins = wholes(one for call in written for one in call.inputs[1:])
            if self.subject in ("crash", "file"):
                origins = origins or self.crash_origins()
            # A property runs code, like any call.
            elif self.attribute and self.history.time == self.step_start:
                origins = self.attribute_origins(result)
            elif self.subject == "effect" and result is None:
                latest = [changes[-1] for changes in self.history.changes.values()]
                origins = [(one, CHANGE, VALUE) for one in latest if one.time > self.step_start]
                del origins[:-MOST_ORIGINS]
            slices = [slicer.links_from(origins or self.value_origins(result))]
            # Each operand of what crashed has a link, and any of those may be the one shown.
            for link in slices[0] if self.subject == "crash" and origins else []:
                if link["time"] in (one.time for one, _, _ in origins):
                    link["variables"] = slicer.variables_of(*(one for one, _, _ in origins))
        self.write(f"W{to_json(slices)}\n".encode())

    def value_origins(self, result: Any) -> list[Source]:
        """What the step's calls returned. A step that makes no call looks at what earlier ones did."""
        history = self.history
        own = [one for one in history.results if one.time > self.step_start]
        exact = [one for one in own if one.value is result]
        changes = Sources(history).changes_to(result, history.time + 1)
        if exact or not changes:
            return wholes(exact[-1:] or own[-MOST_ORIGINS:] or history.results[-1:])
        return changes

    def attribute_origins(self, value: Any) -> list[Source]:
        """What the last call did to the attribute. If it did nothing, where it should have."""
        history, sources = self.history, Sources(self.history)
        key, last = f".{self.attribute}", history.results[-1:]
        stores = [one for (_, at), some in history.stores.items() if at == key for one in some]
        store = max((one for one in stores if one.value is value), key=lambda one: one.time, default=None)
        if changes := sources.changes_to(value, history.time + 1):
            return [*changes, *([(store, "shared", VALUE)] if store and not store.scope.entry else [])]
        if store and all(one.scope.entry and store.time > one.scope.entry.time for one in last):
            return wholes([store])
        local = last[0].scope.variables.get(self.attribute) if last else None
        if local and local.site.kind == "store":
            return [(local, "local", VALUE)]
        return wholes([*last, *([store] if store else [])])

    def crash_origins(self) -> list[Source]:
        """The operands that waited for the operation that failed, or else the last thing that ran."""
        latest = self.history.latest
        if not latest:
            return []
        waiting = [one for one in latest.scope.pending if one.site.statement is latest.site.statement]
        return wholes(waiting[-2:] or [latest])

    def slice_output(self, slicer: Slicer, start: int, end: int) -> list[Link]:
        """Past the end of the output, it is the last character that counts."""
        printed = self.history.printed
        start = min(start, self.printed - 1)
        origins: list[Source] = []
        texts: dict[int, str] = {}
        offset = 0
        for text, event in printed:
            indexes = range(max(start - offset, 0), min(max(end, start + 1) - offset, len(text)))
            offset += len(text)
            if event and indexes and event.site.kind == "Call":
                texts[event.time] = text
                origins += [(event, index, VALUE) for index in indexes]
            elif event and indexes:
                origins += wholes([event])
        return slicer.links_from(origins[-MOST_ORIGINS:], texts)

    def guards(self) -> list[list[Event]]:
        """The runs, latest first, of each test that could have refused the step or made it return early."""
        returned = [control_of(one) for one in self.history.results[-1:] if one.time > self.step_start]
        tests: dict[int, list[Event]] = {}
        for test in self.history.tests:
            node = test.site.node
            if test.time <= self.step_start or not isinstance(node, (ast.Assert, ast.If)):
                continue
            blocks = [*node.body, *node.orelse] if isinstance(node, ast.If) else [node]
            if test in returned or any(isinstance(one, (ast.Assert, ast.Raise)) for one in blocks):
                tests.setdefault(test.site.index, []).append(test)
        return [runs[::-1][:MOST_ORIGINS] for runs in tests.values()][:MOST_GUARDS]
