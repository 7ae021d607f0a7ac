"""A warm interpreter that forks one child for each submission. It never runs or holds a student's code."""

import gc
import os
import signal
import sys
from io import FileIO
from typing import Any

from ...driver.core.scratch import empty
from .child import Child
from .confinement import Confinement
from .messages import read_request, reply
from .packages import mount
from .watchdog import on_alarm


class Server:
    """Serves requests until the grader closes the pipe, or dies."""

    def __init__(self, scratch: str, is_isolated: bool, packages: list[str]) -> None:
        self.scratch = scratch
        self.confinement = Confinement(scratch, is_isolated, packages)
        self.child: Child | None = None
        self.null = os.open(os.devnull, os.O_RDWR)
        signal.signal(signal.SIGALRM, on_alarm)

    def serve(self) -> None:
        source = FileIO(0)
        gc.collect()
        gc.freeze()
        reply({"mechanisms": self.confinement.names()})
        while True:
            request = read_request(source)
            child = self.child
            if child is None or request.workspace_bytes or not request.jobs_bytes:
                child = self.unused_child(int(request.area_bytes))
            if request.jobs_bytes:
                child.answer(request, source)

    def unused_child(self, size: int) -> Child:
        """Called when a session ends too, so that the next one finds its child ready."""
        if self.child is not None:
            if not self.child.is_used and self.child.mailbox.size == size:
                return self.child
            self.child.close()
            self.child = None
        os.makedirs(self.scratch, exist_ok=True)
        os.chdir(self.scratch)
        empty(self.scratch)
        self.child = Child(size, self.confinement, self.null)
        return self.child


def main(packages: dict[str, Any]) -> None:
    """Arguments: a folder to make and at last remove, and "auto" or "none" for the isolation."""
    folder, isolation = sys.argv[1:]
    del sys.argv[1:]
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: sys.exit())
    server = None
    # The child gets an inner folder only, so that it cannot swap what the server will empty.
    os.umask(0o022)
    os.mkdir(folder, 0o711)
    try:
        os.mkdir(f"{folder}/work", 0o700)
        os.chdir(f"{folder}/work")
        mount(packages, f"{folder}/packages")
        server = Server(f"{folder}/work", isolation == "auto", packages["readable"])
        server.serve()
    except (EOFError, BrokenPipeError):
        pass
    finally:
        if server and server.child and server.child.status is None:
            server.child.kill()
        empty(folder)
        os.rmdir(folder)
    os._exit(0)
