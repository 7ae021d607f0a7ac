"""Runs one submission. It shares a file with `mailbox.ts`, where what it wrote outlives it."""

import faulthandler
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from mmap import PAGESIZE, mmap
from os import _exit
from pickle import load
from struct import pack_into
from time import process_time
from typing import NoReturn

from ...driver.core.driver import Driver
from .folder import FOLDER

# Places in the mailbox, and exit statuses.
CLOCK, DUMP, REQUEST = 0, 16, 1 << 15
DRIVER_FAILED, OVER_CPU, NO_ROOM = 70, 71, 73
# As the watchdog's margin has it. The worker's own timer is the exact one.
CPU_GRACE = 2


class Worker:
    """The driver's host. It opens all that it needs at once, so that it can then be confined."""

    work = staticmethod(process_time)
    # Less CPU time than this does not move a case's clock, which would otherwise never read the same twice.
    work_resolution = 0.05

    def __init__(self, set_timer: Callable[[float], object]) -> None:
        self.set_timer = set_timer
        self.dump = os.open(os.path.join(FOLDER, "mailbox"), os.O_RDWR | getattr(os, "O_BINARY", 0))
        self.mailbox = mmap(self.dump, 0)
        self.write = self.mailbox.write
        self.restarts = 0
        self.mailbox.seek(REQUEST)
        self.workspace, memory_bytes, self.start, self.last_start = load(self.mailbox)
        limit_memory(memory_bytes)
        os.lseek(self.dump, DUMP, os.SEEK_SET)
        faulthandler.enable(self.dump, all_threads=False)
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in range(3):
            os.dup2(null, descriptor)

    def serve(self, pause: Callable[[], object]) -> NoReturn:
        """`pause` says that the mailbox is the grader's, and returns when there are jobs in it."""
        pause()
        driver = Driver(self.workspace, ".", self)
        while True:
            self.mailbox.seek(REQUEST)
            jobs = load(self.mailbox)
            self.mailbox.seek(self.start)
            driver.run(jobs)
            pause()

    def date_files(self, seconds: float) -> None:
        pass

    def arm(self, seconds: float) -> None:
        self.set_timer(CPU_GRACE * seconds)
        self.restarts += 1
        pack_into("<dd", self.mailbox, CLOCK, self.restarts, seconds)

    def halt(self) -> NoReturn:
        _exit(0)

    def lack_room(self) -> NoReturn:
        _exit(NO_ROOM)

    def is_full(self) -> bool:
        return self.mailbox.tell() > self.last_start

    def renew(self, next_job: int, modules: list[str]) -> NoReturn:
        self.write(b"P\n")
        _exit(0)


def limit_memory(size: int) -> None:
    """What is in use already does not count against a student. A lower limit stays."""
    if sys.platform == "linux":
        from resource import RLIMIT_AS, setrlimit

        with suppress(OSError, ValueError), open("/proc/self/statm", "rb") as file:
            size += int(file.read().split()[0]) * PAGESIZE
            setrlimit(RLIMIT_AS, (size, size))
