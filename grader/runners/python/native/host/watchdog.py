"""Watches a child from outside, where a student cannot switch the limits off."""

import os
import sys
from contextlib import suppress
from io import FileIO
from select import select
from signal import ITIMER_REAL, SIGKILL, SIGXCPU, setitimer
from time import monotonic

from .mailbox import CLOCK, Mailbox
from .messages import CPU_GRACE, Request
from .usage import usage_of

# Elsewhere each look starts a program.
TICK_SECONDS = 0.02 if sys.platform == "linux" else 0.1
# About what the interpreter holds before any student's code runs.
INTERPRETER_BYTES = 32 << 20
# The child's own timer is the exact one. This margin keeps the backstop from ever coming first.
CPU_MARGIN_SECONDS = 0.1


class Watchdog:
    """For one request. The child says when its clock restarts, and is believed only as often as it may."""

    on_duty: "Watchdog | None" = None

    def __init__(self, pid: int, mailbox: Mailbox, request: Request, source: FileIO) -> None:
        self.pid = pid
        self.source = source
        self.broken_limit: str | None = None
        self.is_abandoned = False
        self.mailbox = mailbox
        self.request = request
        self.restarts_left = 2 * request.job_count + 2
        self.restarts = -1
        self.cpu_at_start = self.asleep = 0.0
        self.last_look = monotonic()

    def __enter__(self) -> "Watchdog":
        """A timer interrupts the server's wait, so a request that ends before the first tick costs little."""
        Watchdog.on_duty = self
        setitimer(ITIMER_REAL, TICK_SECONDS)
        return self

    def __exit__(self, *_: object) -> None:
        Watchdog.on_duty = None
        setitimer(ITIMER_REAL, 0)

    def tick(self) -> None:
        """A child that is over a limit gets one tick to say which line it is on."""
        # The grader sends nothing while it waits, so this can only be the end of its pipe.
        self.is_abandoned = bool(select([self.source], [], [], 0)[0])
        with suppress(ProcessLookupError):
            if self.is_abandoned or self.broken_limit:
                os.kill(self.pid, SIGKILL)
            elif limit := self.overrun():
                self.broken_limit = limit
                os.kill(self.pid, SIGXCPU)
        setitimer(ITIMER_REAL, TICK_SECONDS)

    def overrun(self) -> str | None:
        """The limit that the child is over, if any."""
        now = monotonic()
        # A long gap means that the machine was busy or suspended, not that the child slept.
        elapsed, self.last_look = min(now - self.last_look, 2 * TICK_SECONDS), now
        cpu, is_asleep, resident_bytes = usage_of(self.pid)
        restarts, seconds = CLOCK.unpack_from(self.mailbox.inbox)
        if restarts != self.restarts and self.restarts_left > 0:
            self.restarts_left -= 1
            self.restarts, self.cpu_at_start, self.asleep = restarts, cpu, 0
        elif is_asleep:
            self.asleep += elapsed
        if not 0 < seconds <= self.request.longest_seconds:
            seconds = self.request.longest_seconds
        if cpu - self.cpu_at_start > CPU_GRACE * seconds + CPU_MARGIN_SECONDS:
            return "cpu"
        if self.asleep > self.request.wall_seconds * seconds / self.request.cpu_seconds:
            return "wall-clock"
        if resident_bytes > self.request.memory_bytes + INTERPRETER_BYTES:
            return "memory"
        return None


def on_alarm(*_: object) -> None:
    """The server's handler for SIGALRM."""
    if Watchdog.on_duty:
        Watchdog.on_duty.tick()
