"""A warm interpreter that forks a confined worker for each submission. It never sees a student's code."""

import faulthandler
import gc
import os
import signal
import sys
from contextlib import suppress
from functools import partial
from json import dumps
from resource import RLIMIT_NOFILE, getrlimit
from signal import ITIMER_PROF, ITIMER_REAL, setitimer
from typing import Any, NoReturn

from ...driver.core.scratch import empty
from .confinement import LIMITS, Confinement
from .folder import ISOLATION, SCRATCH, leave, make_folder
from .worker import DRIVER_FAILED, Worker

ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
MOST_DESCRIPTORS = 1024


def work(confinement: Confinement) -> NoReturn:
    """Between two requests a worker is stopped, so it can do nothing unwatched."""
    try:
        # With the server's handlers, a kill from outside would look like the student's own `sys.exit()`.
        for number in (*ENDINGS, signal.SIGALRM):
            signal.signal(number, signal.SIG_DFL)
        # SIGPROF keeps its default action, which kills: a handler that raised could be caught.
        worker = Worker(partial(setitimer, ITIMER_PROF))
        for number in (signal.SIGPROF, signal.SIGXCPU):
            faulthandler.register(number, worker.dump, all_threads=False, chain=True)
        # Past the limit on open files, Python 3.13 calls `closefrom`, which aborts inside the sandbox.
        limit = min(LIMITS[RLIMIT_NOFILE], getrlimit(RLIMIT_NOFILE)[0])
        os.closerange(limit, MOST_DESCRIPTORS)
        try:
            confinement.enter()
        except Exception as error:
            os.write(worker.dump, repr(error).encode())
            raise
        os.closerange(3, worker.dump)
        os.closerange(worker.dump + 1, limit)
        worker.serve(partial(os.kill, os.getpid(), signal.SIGSTOP))
    finally:
        os._exit(DRIVER_FAILED)


class Server:
    """Has one worker at a time."""

    worker = 0

    def answer(self, command: bytes, confinement: Confinement) -> dict[str, int]:
        """Lets the worker run its next jobs, or makes a new one. Then waits until that stops or ends."""
        if command == b"run\n":
            os.kill(self.worker, signal.SIGCONT)
        else:
            self.end_worker()
            os.makedirs(SCRATCH, exist_ok=True)
            os.chdir(SCRATCH)
            empty(SCRATCH)
            self.worker = os.fork() or work(confinement)
        _, status = os.waitpid(self.worker, os.WUNTRACED)
        if os.WIFSTOPPED(status):
            return {"pid": self.worker}
        self.end_worker()
        return {"status": os.waitstatus_to_exitcode(status)}

    def end_worker(self) -> None:
        """Also whatever it started, where nothing kept it from starting anything."""
        worker, self.worker = self.worker, 0
        if worker:
            with suppress(OSError):
                os.killpg(worker, signal.SIGKILL)
            with suppress(ChildProcessError):
                if os.waitpid(worker, os.WNOHANG)[0] == 0:
                    os.kill(worker, signal.SIGKILL)
                    os.waitpid(worker, 0)


def main(packages: dict[str, Any]) -> NoReturn:
    """Serves `python-process.ts`, until that closes the pipe or dies."""
    grader, server = os.getppid(), Server()
    for number in ENDINGS:
        signal.signal(number, lambda *_: sys.exit())
    # While it waits for a worker, it would not see the end of its input.
    signal.signal(signal.SIGALRM, lambda *_: os.getppid() == grader or sys.exit())
    try:
        make_folder(packages)
        confinement = Confinement(SCRATCH, ISOLATION == "auto", packages["readable"])
        gc.collect()
        gc.freeze()
        setitimer(ITIMER_REAL, 0.2, 0.2)
        os.write(1, f"{dumps({'mechanisms': confinement.names()})}\n".encode())
        while command := os.read(0, 4):
            os.write(1, f"{dumps(server.answer(command, confinement))}\n".encode())
    except Exception as error:
        os.write(2, str(error).encode())
    finally:
        for number in (*ENDINGS, signal.SIGALRM):
            signal.signal(number, signal.SIG_IGN)
        server.end_worker()
        leave()
