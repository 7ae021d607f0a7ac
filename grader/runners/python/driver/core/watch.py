"""Watches a failing case run again, and reports the protocol's `Sighting`s."""

from collections.abc import Callable, Mapping
from json import JSONEncoder
from sys import _getframe, settrace
from types import FrameType
from typing import Any

from .variables import names_in, shown, variables

# Counted in lines run, not in time, so that a loop is found in the same place on every runtime.
LINES_OF_A_HANG = 40_000
MOST_EVENTS = 100_000
MOST_SIGHTINGS = 60

Place = tuple[str, int]
# The frame's variables, its globals, the value that it returns and the line that called it.
Seen = tuple[dict[str, Any], dict[str, Any], Any, Place | None]

to_json = JSONEncoder().encode


class SeenEnough(BaseException):
    """Ends a step that would never end."""


class Watcher:
    """Runs the steps of one job up to the watched one, and leaves out the rest."""

    def __init__(
        self,
        request: tuple[int, list[int], list[str], bool],
        sources: Mapping[str, bytes],
        write: Callable[[bytes], object],
    ) -> None:
        self.steps_before, self.offsets, self.followed, self.hangs = request
        self.last_offset = max(self.offsets, default=0)
        self.sources = sources
        self.write = write
        self.seen: dict[tuple[str, str, int, Any], Seen] = {}
        self.events = self.printed = 0
        self.is_reported = False
        self.lasting: dict[FrameType, int] = {}

    def run(self, action: Callable[[Any], Any], argument: Any, stdout: Any) -> Any:
        if self.steps_before < 0:
            return None
        is_watched = self.steps_before == 0
        write = stdout.write
        if is_watched and self.offsets:
            stdout.write = lambda text: self.on_write(text) or write(text)
        if is_watched or self.followed:
            settrace(self.on_call)
        try:
            return action(argument)
        finally:
            settrace(None)
            stdout.write = write
            self.steps_before -= 1
            if is_watched:
                self.report()

    def on_call(self, frame: FrameType, _event: str, _value: Any) -> Any:
        code, caller = frame.f_code, frame.f_back
        if code.co_filename not in self.sources or self.is_spent():
            return None
        if self.steps_before > 0:
            is_followed = code.co_name in self.followed or (caller is not None and caller.f_trace is not None)
            return self.on_line if is_followed else None
        if self.hangs:
            return self.on_hanging_line
        if "*" in self.followed:
            return self.on_line
        if self.own_frame(caller) is None:
            self.see("call", frame)
        frame.f_trace_lines = False
        return self.on_end

    def is_spent(self) -> bool:
        self.events += 1
        return self.events > MOST_EVENTS and not self.hangs

    def on_line(self, frame: FrameType, event: str, _value: Any) -> Any:
        if event == "line":
            key = ("line", frame.f_code.co_filename, frame.f_lineno, None)
            self.seen.pop(key, None)
            self.seen[key] = ({}, {}, None, None)
        return None if self.is_spent() else self.on_line

    def on_end(self, frame: FrameType, event: str, value: Any) -> Any:
        if event == "exception":
            self.see("raise", frame)
        elif event == "return" and not frame.f_code.co_name.startswith("<"):
            self.see("return", frame, value, value if type(value) is bool else None)
        return self.on_end

    def on_hanging_line(self, frame: FrameType, event: str, _value: Any) -> Any:
        """The loop starts at the top line run by the innermost frame that lasts through the second half."""
        if event != "line":
            return self.on_hanging_line
        self.events += 1
        if not self.lasting and self.events >= LINES_OF_A_HANG // 2:
            self.lasting = dict.fromkeys(self.own_frames(frame), 1 << 30)
        if frame in self.lasting:
            self.lasting[frame] = min(self.lasting[frame], frame.f_lineno)
        if self.events >= LINES_OF_A_HANG:
            looping = next((own for own in self.own_frames(frame) if own in self.lasting), frame)
            line = min(self.lasting.get(looping, 1 << 30), looping.f_lineno)
            self.seen["loop", looping.f_code.co_filename, line, None] = self.state_of(looping, None)
            self.report()
            raise SeenEnough
        return self.on_hanging_line

    def on_write(self, text: Any) -> None:
        """Each offset goes to the write that holds it or, past the end of the output, to the last."""
        start = self.printed
        self.printed += len(text) if type(text) is str else 0
        if self.printed == start or start > self.last_offset:
            return
        frame = self.own_frame(_getframe(1))
        if frame is None:
            return
        for offset in self.offsets:
            if offset >= start:
                self.seen["print", "", 0, offset] = (*self.state_of(frame, None)[:3], place_of(frame))

    def see(self, kind: str, frame: FrameType, value: Any = None, variant: Any = None) -> None:
        key = (kind, *place_of(frame), variant)
        self.seen.pop(key, None)
        self.seen[key] = self.state_of(frame, value)

    def state_of(self, frame: FrameType, value: Any) -> Seen:
        caller = self.own_frame(frame.f_back)
        return dict(frame.f_locals), frame.f_globals, value, caller and place_of(caller)

    def own_frame(self, frame: FrameType | None) -> FrameType | None:
        while frame is not None and frame.f_code.co_filename not in self.sources:
            frame = frame.f_back
        return frame

    def own_frames(self, frame: FrameType | None) -> list[FrameType]:
        frames: list[FrameType] = []
        while frame := self.own_frame(frame):
            frames.append(frame)
            frame = frame.f_back
        return frames

    def report(self) -> None:
        if self.is_reported:
            return
        self.is_reported = True
        lines = {file: source.splitlines() for file, source in self.sources.items()}
        sightings: list[dict[str, Any]] = []
        latest = list(self.seen.items())[-MOST_SIGHTINGS:]
        for (kind, file, line, variant), (own, shared, value, caller) in latest:
            sighting: dict[str, Any] = {"kind": kind}
            if kind == "print" and caller:
                sighting["offset"], (file, line) = variant, caller
            elif kind == "return":
                sighting["value"] = shown(value)
                if caller:
                    sighting["caller"] = {"file": caller[0], "line": caller[1]}
            text = b"".join(lines[file][line - 1 : line])[:400].decode("utf-8", "replace")
            names = own if kind == "call" else names_in(text)
            sighting.update(file=file, line=line, variables=variables(names, shared | own) if own else [])
            sightings.append(sighting)
        self.write(f"W{to_json(sightings)}\n".encode())


def place_of(frame: FrameType) -> Place:
    return frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno
