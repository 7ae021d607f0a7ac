"""Runs one submission where there is no fork, as on Windows. The transcript goes straight down the pipe."""

import os
import sys
from io import FileIO
from os import _exit, chdir, rmdir, write
from _queue import SimpleQueue
from threading import Thread
from time import process_time, sleep, thread_time
from typing import Any, NoReturn

from ...driver.core.driver import Driver
from ...driver.core.scratch import empty
from .messages import CPU_GRACE, NO_ROOM, WORK_RESOLUTION, Request, read_into, read_request
from .packages import mount

TICK_SECONDS = 0.02
# The exit statuses that `spawned-process.ts` knows.
OVER_CPU, OVER_WALL_CLOCK, DRIVER_FAILED = 71, 72, 70

Delivery = tuple[Request, bytes]


class StandaloneHost:
    """The driver's host. A thread keeps the time; the grader kills a process in which no thread can run."""

    work = staticmethod(process_time)
    work_resolution = WORK_RESOLUTION

    def __init__(self, pipe: int) -> None:
        self.pipe = pipe
        self.clock: tuple[float, float] | None = None

    def write(self, line: bytes) -> None:
        while line:
            line = line[write(self.pipe, line) :]

    def date_files(self, seconds: float) -> None:
        pass

    def arm(self, seconds: float) -> None:
        self.clock = (process_time(), seconds)

    def halt(self) -> NoReturn:
        _exit(0)

    def lack_room(self) -> NoReturn:
        _exit(NO_ROOM)

    def is_full(self) -> bool:
        return False

    def renew(self, next_job: int, modules: list[str]) -> NoReturn:
        self.write(b"P\n")
        _exit(0)

    def keep_time(self, request: Request) -> None:
        watched, asleep, others = None, 0.0, 0.0
        while True:
            sleep(TICK_SECONDS)
            clock, before, others = self.clock, others, process_time() - thread_time()
            if clock is None:
                continue
            if clock is not watched:
                watched, asleep = clock, 0.0
            elif others - before < TICK_SECONDS / 20:
                asleep += TICK_SECONDS
            start, seconds = clock
            if process_time() - start > CPU_GRACE * seconds:
                _exit(OVER_CPU)
            # Here sleep cannot be told from waiting for a CPU, so a shortened job keeps the whole allowance.
            if asleep > request.wall_seconds * max(1, seconds / request.cpu_seconds):
                _exit(OVER_WALL_CLOCK)


def receive(source: FileIO, deliveries: "SimpleQueue[Delivery]", folder: str) -> None:
    """Ends the process when the grader closes the pipe or dies, even in the middle of a job."""
    try:
        while True:
            request = read_request(source)
            data = bytearray(int(request.workspace_bytes + request.jobs_bytes))
            read_into(source, memoryview(data))
            deliveries.put((request, bytes(data)))
    finally:
        try:
            chdir(os.path.dirname(folder))
            empty(folder)
            rmdir(folder)
        finally:
            _exit(0)


def limit_memory(size: int) -> None:
    if sys.platform == "linux":
        import resource

        with open("/proc/self/statm", "rb") as file:
            size += int(file.read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (size, size))


def main(packages: dict[str, Any]) -> None:
    """The argument is a folder to make and work in."""
    folder = sys.argv.pop()
    source, host = FileIO(os.dup(0)), StandaloneHost(os.dup(1))
    os.mkdir(folder, 0o700)
    os.mkdir(scratch := os.path.join(folder, "work"))
    chdir(scratch)
    for descriptor in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    deliveries: SimpleQueue[Delivery] = SimpleQueue()
    Thread(target=receive, args=(source, deliveries, folder), daemon=True).start()
    mount(packages, os.path.join(folder, "packages"))
    host.write(b"\0")
    try:
        request, data = deliveries.get()
        Thread(target=host.keep_time, args=(request,), daemon=True).start()
        driver = Driver(data[: int(request.workspace_bytes)], scratch, host)
        limit_memory(int(request.memory_bytes))
        while True:
            driver.run(data[int(request.workspace_bytes) :])
            host.clock = None
            host.write(b"\0")
            request, data = deliveries.get()
    finally:
        _exit(DRIVER_FAILED)
