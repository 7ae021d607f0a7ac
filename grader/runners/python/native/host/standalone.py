"""Where there is no fork, as on Windows, the process that the grader starts is itself the one worker."""

import os
from _queue import SimpleQueue
from os import _exit
from threading import Thread
from time import process_time, sleep
from typing import Any, NoReturn

from .folder import leave, make_folder
from .worker import DRIVER_FAILED, OVER_CPU, Worker


def listen(source: int, commands: "SimpleQueue[bytes]") -> None:
    """Ends the process when the grader closes the pipe or dies, even in the middle of a job."""
    try:
        while command := os.read(source, 4):
            commands.put(command)
    finally:
        leave()


class Timer:
    """The grader cannot see this process's CPU time. Where no thread can run, it goes by the wall clock."""

    deadline = float("inf")

    def set(self, seconds: float) -> None:
        self.deadline = process_time() + seconds

    def keep(self) -> NoReturn:
        while process_time() < self.deadline:
            sleep(0.02)
        _exit(OVER_CPU)


def main(packages: dict[str, Any]) -> NoReturn:
    commands: SimpleQueue[bytes] = SimpleQueue()
    pipe, timer = os.dup(1), Timer()

    def pause() -> None:
        timer.set(float("inf"))
        os.write(pipe, b'{"pid": %d}\n' % os.getpid())
        commands.get()

    make_folder(packages)
    Thread(target=listen, args=(os.dup(0), commands), daemon=True).start()
    pause()
    try:
        Thread(target=timer.keep, daemon=True).start()
        Worker(timer.set).serve(pause)
    finally:
        _exit(DRIVER_FAILED)
