"""The life of a forked child. Between two requests it is stopped, so it can do nothing unwatched."""

import faulthandler
import os
import signal
from os import _exit, getpid, kill
from resource import RLIMIT_AS, RLIMIT_NOFILE, getrlimit
from signal import ITIMER_PROF, setitimer
from time import process_time
from typing import NoReturn

from ...driver.core.driver import Driver
from .confinement import LIMITS, Confinement, lower_limit
from .mailbox import CLOCK, INBOX_START, SIZES, Mailbox
from .messages import CPU_GRACE, NO_ROOM, WORK_RESOLUTION

SIGSTOP = int(signal.SIGSTOP)
MOST_DESCRIPTORS = 1024


class ForkedHost:
    """The driver's host in a forked child."""

    work = staticmethod(process_time)
    work_resolution = WORK_RESOLUTION

    def __init__(self, mailbox: Mailbox) -> None:
        self.inbox = mailbox.inbox
        self.outbox = mailbox.outbox
        self.write = mailbox.outbox.write
        self.last_start = 0
        self.restarts = 0
        self.is_spent = False

    def date_files(self, seconds: float) -> None:
        pass

    def arm(self, seconds: float) -> None:
        # SIGPROF keeps its default action, which kills: a handler that raised could be caught.
        setitimer(ITIMER_PROF, CPU_GRACE * seconds)
        self.restarts += 1
        CLOCK.pack_into(self.inbox, 0, self.restarts, seconds)

    def halt(self) -> NoReturn:
        _exit(0)

    def lack_room(self) -> NoReturn:
        _exit(NO_ROOM)

    def is_full(self) -> bool:
        return self.outbox.tell() > self.last_start

    def renew(self, next_job: int, modules: list[str]) -> None:
        self.write(b"P\n")
        self.is_spent = True


def settle(confinement: Confinement, null: int, dump: int) -> None:
    """Keeps nothing of the server's but the pipe that says where a kill found the code."""
    # With the server's handlers, a kill from outside would look like the student's own `sys.exit()`.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
        signal.signal(number, signal.SIG_DFL)
    for descriptor in range(3):
        os.dup2(null, descriptor)
    faulthandler.enable(dump, all_threads=False)
    faulthandler.register(signal.SIGPROF, dump, all_threads=False, chain=True)
    faulthandler.register(signal.SIGXCPU, dump, all_threads=False, chain=True)
    # Past the limit on open files, Python 3.13 calls `closefrom`, which aborts inside the sandbox.
    limit = min(LIMITS[RLIMIT_NOFILE], getrlimit(RLIMIT_NOFILE)[0])
    os.closerange(limit, MOST_DESCRIPTORS)
    confinement.enter()
    os.closerange(3, dump)
    os.closerange(dump + 1, limit)


def work(mailbox: Mailbox, mapped: int) -> None:
    host = ForkedHost(mailbox)
    driver = None
    while not host.is_spent:
        kill(getpid(), SIGSTOP)
        workspace_bytes, jobs_bytes, job_bytes, memory_bytes = SIZES.unpack_from(mailbox.inbox, CLOCK.size)
        jobs_start = INBOX_START + workspace_bytes
        if driver is None:
            driver = Driver(mailbox.inbox[INBOX_START:jobs_start], ".", host)
            if mapped:
                lower_limit(RLIMIT_AS, mapped + memory_bytes)
        host.last_start = mailbox.size - job_bytes
        mailbox.outbox.seek(0)
        driver.run(mailbox.inbox[jobs_start : jobs_start + jobs_bytes])
