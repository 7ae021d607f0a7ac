"""One forked child, as the server sees it."""

import os
import signal
from contextlib import suppress
from io import FileIO

from .confinement import Confinement, mapped_bytes
from .mailbox import CLOCK, INBOX_START, SIZES, Mailbox
from .messages import Request, read_into, reply
from .watchdog import Watchdog
from .worker import settle, work

DUMP_BYTES = 1 << 15
DRIVER_FAILED = 70


class Child:
    """Forks at once."""

    def __init__(self, size: int, confinement: Confinement, null: int) -> None:
        self.mailbox = Mailbox(size)
        self.is_used = False
        self.status: int | None = None
        self.dump, dump = os.pipe()
        os.set_blocking(self.dump, False)
        os.set_blocking(dump, False)
        mapped = mapped_bytes()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                try:
                    settle(confinement, null, dump)
                except Exception as error:
                    os.write(dump, repr(error).encode())
                    raise
                work(self.mailbox, mapped)
                os._exit(0)
            finally:
                os._exit(DRIVER_FAILED)
        os.close(dump)

    def answer(self, request: Request, source: FileIO) -> None:
        """Lets the child run the request, and forwards its transcript."""
        if not self.is_used and not self.has_stopped():
            raise RuntimeError(f"The sandbox could not be set up: {os.read(self.dump, DUMP_BYTES)!r}")
        self.is_used = True
        self.deliver(request, source)
        with Watchdog(self.pid, self.mailbox, request, source) as watchdog:
            os.kill(self.pid, signal.SIGCONT)
            self.has_stopped()
        if watchdog.is_abandoned:
            raise EOFError
        overrun = watchdog.broken_limit
        if overrun and self.status is None:
            self.kill()
        status: dict[str, object] = {"isAlive": self.status is None}
        if overrun:
            status["overrun"] = overrun
        elif self.status is not None and os.WIFSIGNALED(self.status):
            status["signal"] = os.WTERMSIG(self.status)
        elif self.status is not None and os.WEXITSTATUS(self.status) != DRIVER_FAILED:
            status["exitCode"] = os.WEXITSTATUS(self.status)
        self.forward(status)

    def deliver(self, request: Request, source: FileIO) -> None:
        sizes = [request.workspace_bytes, request.jobs_bytes, request.job_bytes, request.memory_bytes]
        SIZES.pack_into(self.mailbox.inbox, CLOCK.size, *map(int, sizes))
        end = INBOX_START + int(request.workspace_bytes + request.jobs_bytes)
        read_into(source, memoryview(self.mailbox.inbox)[INBOX_START:end])

    def has_stopped(self) -> bool:
        """Waits until the child stops or ends."""
        _, status = os.waitpid(self.pid, os.WUNTRACED)
        if not os.WIFSTOPPED(status):
            self.status = status
            self.kill()
        return self.status is None

    def forward(self, status: dict[str, object]) -> None:
        # All of it stays in the mailbox: a copy on the heap would be inherited by the next child.
        length = self.mailbox.written()
        dump = memoryview(self.mailbox.inbox)[:DUMP_BYTES]
        dumped = 0
        if self.status is not None:
            with suppress(BlockingIOError):
                dumped = os.readv(self.dump, [dump])
        reply(status, memoryview(self.mailbox.outbox)[:length], dump[:dumped])
        self.mailbox.outbox[:length] = bytes(length)

    def kill(self) -> None:
        """Also whatever it started, where nothing kept it from starting anything."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        if self.status is None:
            os.kill(self.pid, signal.SIGKILL)
            self.status = os.waitpid(self.pid, 0)[1]

    def close(self) -> None:
        if self.status is None:
            self.kill()
        os.close(self.dump)
        self.mailbox.close()
