"""The time that student code sees. It follows from the seed and from what the code does, not from the day."""

import time
from collections.abc import Callable
from sys import _getframe
from types import FrameType
from typing import Any

from .built_in_types import replace_member
from .transcript import Host

# As in `runners/case-time.ts`.
NOON = 1_789_560_000
SECONDS_SINCE_BOOT = 1000
# Each reading is later than the last, so that no elapsed time is 0.
SECONDS_PER_READING = 1.7e-6

real_monotonic = time.monotonic


class Clock:
    """Replaces the clocks of `time`. `on_reading` gets the frame that reads one."""

    def __init__(self, host: Host, on_reading: Callable[[FrameType], object]) -> None:
        self.work = host.work
        self.resolution = host.work_resolution
        self.date_files = host.date_files
        self.on_reading = on_reading
        self.restart(0)
        clocks = {
            "time": self.now,
            "monotonic": self.uptime,
            "perf_counter": self.uptime,
            "process_time": self.busy,
            "thread_time": self.busy,
        }
        names = time.__dict__
        for name, clock in clocks.items():
            names[name] = self.reader(clock)
            names[f"{name}_ns"] = self.reader(lambda clock=clock: int(clock() * 1e9))
        if "clock_gettime" in names:
            names["clock_gettime"] = self.reader(lambda which: self.uptime() if which else self.now())
            names["clock_gettime_ns"] = staticmethod(lambda which: int(time.clock_gettime(which) * 1e9))
        for name in ("ctime", "gmtime", "localtime"):
            names[name] = self.reader(self.of_now(names[name]))
        asctime, strftime = names["asctime"], names["strftime"]
        names["asctime"] = staticmethod(lambda *when: asctime(*when or [time.localtime()]))
        names["strftime"] = staticmethod(lambda form, *when: strftime(form, *when or [time.localtime()]))

    def restart(self, seed: int) -> None:
        """The moment varies within an hour, so that code which seeds from the clock varies too."""
        self.start = seed * 61.803399 % 3000
        self.readings = 0
        self.paused = 0.0
        self.work_before = self.work()
        self.real_since: float | None = None
        self.date_files(NOON + self.start)

    def skip(self, seconds: float) -> None:
        self.paused += seconds
        self.date_files(NOON + self.start + self.paused)

    def follow_real_time(self) -> None:
        """For the rest of the case, whose threads really wait for each other."""
        self.real_since = self.real_since or real_monotonic()

    def busy(self) -> float:
        self.readings += 1
        worked = (self.work() - self.work_before) // self.resolution * self.resolution
        return worked + self.readings * SECONDS_PER_READING

    def elapsed(self) -> float:
        return self.busy() + self.paused + (real_monotonic() - self.real_since if self.real_since else 0)

    def now(self) -> float:
        return NOON + self.start + self.elapsed()

    def uptime(self) -> float:
        return SECONDS_SINCE_BOOT + self.start + self.elapsed()

    def of_now(self, convert: Callable[[float], Any]) -> Callable[..., Any]:
        return lambda seconds=None, /: convert(self.now() if seconds is None else seconds)

    def reader(self, clock: Callable[..., Any]) -> Any:
        def read(*arguments: Any) -> Any:
            self.on_reading(_getframe(1))
            return clock(*arguments)

        # Like a built-in, it must not turn into a method where a class keeps it.
        return staticmethod(read)

    def adapt_datetime(self, module: Any) -> None:
        def now(kind: Any, tz: Any = None) -> Any:
            self.on_reading(_getframe(1))
            return kind.fromtimestamp(self.now(), tz)

        def today(kind: Any) -> Any:
            return kind.fromtimestamp(self.now())

        # The local time zone is UTC.
        replace_member(module.datetime, "now", classmethod(now))
        replace_member(module.datetime, "utcnow", classmethod(now))
        replace_member(module.date, "today", classmethod(today))
