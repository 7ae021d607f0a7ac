"""Where there is no fork, as on Windows, the process that the grader starts is itself the one worker."""

import os
from _queue import SimpleQueue
from struct import pack_into
from threading import Thread
from time import process_time, sleep, thread_time, time
from typing import Any, NoReturn

from .folder import leave, make_folder
from .worker import BEAT, DRIVER_FAILED, Worker


def listen(source: int, commands: "SimpleQueue[bytes]") -> None:
    """Ends the process when the grader closes the pipe or dies, even in the middle of a job."""
    try:
        while command := os.read(source, 4):
            commands.put(command)
    finally:
        leave()


def beat(worker: Worker) -> None:
    """Tells the watchdog what it cannot see: the time, the CPU time, and when that last moved."""
    used, moved = 0.0, time()
    while True:
        before, used = used, process_time() - thread_time()
        moved = time() if used - before > 0.001 else moved
        pack_into("<ddd", worker.mailbox, BEAT, time(), used, moved)
        sleep(0.02)


def main(packages: dict[str, Any]) -> NoReturn:
    commands: SimpleQueue[bytes] = SimpleQueue()
    pipe = os.dup(1)

    def pause() -> None:
        os.write(pipe, b'{"pid": %d}\n' % os.getpid())
        commands.get()

    make_folder(packages)
    Thread(target=listen, args=(os.dup(0), commands), daemon=True).start()
    pause()
    try:
        worker = Worker(lambda _: None)
        Thread(target=beat, args=(worker,), daemon=True).start()
        worker.serve(pause)
    finally:
        os._exit(DRIVER_FAILED)
