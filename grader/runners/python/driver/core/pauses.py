"""Makes a pause take no real time. The clocks move on instead, so the code cannot tell."""

import re
import sys
import time
from _thread import _count as count_threads
from collections.abc import Callable, Mapping
from types import FrameType, SimpleNamespace
from typing import Any

from .clock import Clock
from .transcript import Host

# A job that pauses more than this is taken never to end.
MOST_PAUSES = 250_000
MOST_SECONDS = 24 * 60 * 60
EMPTY_LOOP = re.compile(rb"\s*while\b[^\n]*:\s*(#.*\s*)*(pass|continue|\.\.\.)\s*($|\n|#)")
EMPTY_LOOP_SECONDS = 0.05

real_sleep = time.sleep


class Pauses:
    """Replaces `time.sleep`, and makes the clock that it moves. `stop` ends the job."""

    def __init__(self, files: Mapping[str, bytes], host: Host, stop: Callable[[str, str], object]) -> None:
        self.files = files
        self.stop = stop
        self.clock = Clock(host, self.hurry)
        self.host_threads = count_threads()
        self.count, self.seconds = 0, 0.0
        self.empty_loops: dict[tuple[str, int], bool] = {}
        time.sleep = self.sleep

    def begin_job(self) -> None:
        self.count, self.seconds = 0, 0.0

    def is_alone(self) -> bool:
        """With another thread, a pause may be a wait for its work."""
        return count_threads() <= self.host_threads

    def sleep(self, seconds: Any, /) -> None:
        if not (isinstance(seconds, (int, float)) and seconds >= 0 and self.is_alone()):
            self.clock.follow_real_time()
            return real_sleep(seconds)
        # Where threads take turns, this is theirs.
        if give_way := getattr(sys.modules.get("threading"), "_give_way", None):
            give_way()
        self.count += 1
        self.seconds += seconds
        if self.count > MOST_PAUSES or self.seconds > MOST_SECONDS:
            self.stop("wall-clock", "sleep")
        self.clock.skip(seconds)

    def hurry(self, reader: FrameType) -> None:
        """`while time.time() < end: pass` is a pause too."""
        place = path, line = reader.f_code.co_filename, reader.f_lineno
        if place not in self.empty_loops:
            lines = self.files.get(path, b"").splitlines()[line - 1 : line + 3]
            self.empty_loops[place] = EMPTY_LOOP.match(b"\n".join(lines)) is not None
        if self.empty_loops[place]:
            self.sleep(EMPTY_LOOP_SECONDS)

    def adapt_threading(self, module: Any) -> None:
        """A timed wait on an Event, a Queue or the like, which no other thread is there to end."""
        real_wait = module.Condition.wait

        def wait(condition: Any, timeout: float | None = None) -> bool:
            if timeout is None or not self.is_alone():
                self.clock.follow_real_time()
                return real_wait(condition, timeout)
            self.sleep(max(timeout, 0))
            return real_wait(condition, 0)

        module.Condition.wait = wait
        module._time = time.monotonic

    def adapt_select(self, module: Any) -> None:
        real_select = module.select

        def select(reading: Any, writing: Any, failing: Any, timeout: Any = None, /) -> Any:
            if reading or writing or failing or timeout is None:
                self.clock.follow_real_time()
                return real_select(reading, writing, failing, timeout)
            self.sleep(timeout)
            return [], [], []

        module.select = staticmethod(select)

    def adapt_asyncio(self, module: Any) -> None:
        """The usual event loop needs a socket, which student code may not have."""
        selector = SimpleNamespace(select=lambda timeout: self.sleep(1 if timeout is None else timeout))

        class TimerLoop(module.BaseEventLoop):
            _selector = selector

            def _process_events(self, events: object) -> None:
                pass

            def _write_to_self(self) -> None:
                pass

        policy = getattr(module.events, "_get_event_loop_policy", module.get_event_loop_policy)()
        policy._loop_factory = TimerLoop
