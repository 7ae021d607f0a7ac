"""Hosts the portable driver on Pyodide. `machine/channel.ts` is the other end of its three descriptors."""

import gc
import sys
from functools import partial
from os import read, write
from struct import pack, unpack
from sys import _getframe

from ..driver.core.common import prepare_common
from ..driver.core.driver import Driver
from ..driver.core.errors import frames_json, places_above
from .laptop.wide_numbers import take_maxsize_as_count

DATA, CONTROL, CLOCK = 0x7FFF0000, 0x7FFF0001, 0x7FFF0002
SCRATCH = "/submission"
MOST_WORDS_BYTES = 1 << 16

drivers: list[Driver] = []


def tell(*words: object) -> None:
    write(CONTROL, " ".join(map(str, words)).encode())


def receive() -> tuple[bytes, int, list[str]]:
    """A request, the index of its next job, and the modules that `Host.renew` named."""
    size, next_job, *modules = read(CONTROL, MOST_WORDS_BYTES).decode().split()
    return read(DATA, int(size)), int(next_job), modules


class Host:
    """The driver's `Host`."""

    work_resolution = 0.001

    def __init__(self) -> None:
        self.write = partial(write, DATA)

    def work(self) -> float:
        return unpack("<d", read(CLOCK, 8))[0]

    def date_files(self, seconds: float, /) -> None:
        tell("date", seconds)

    def arm(self, seconds: float, /) -> None:
        write(CLOCK, pack("<d", seconds))

    def halt(self) -> None:
        tell("halt")

    def lack_room(self) -> None:
        pass

    def is_full(self) -> bool:
        return False

    def renew(self, next_job: int, modules: list[str], /) -> None:
        tell("renew", next_job, *(name for name in modules if name.isascii()))


def take_common() -> None:
    prepare_common(receive()[0])
    gc.collect()
    gc.freeze()


def open_workspace() -> None:
    drivers.append(Driver(receive()[0], SCRATCH, Host()))
    if any(b"maxsize" in source for source in drivers[0].own_sources.values()):
        take_maxsize_as_count()
    tell("version", sys.version.split()[0])


def prepare_job() -> None:
    if drivers[0].prepare(*receive()):
        tell("keep")


def run_jobs() -> None:
    request, next_job, _ = receive()
    drivers[0].run(request, next_job)


def tell_place() -> None:
    """Called on top of the student's frames, just before they are thrown away."""
    tell("place", frames_json(places_above(_getframe()), drivers[0].own_files))


gc.freeze()
tell("ready", *map(id, (take_common, open_workspace, prepare_job, run_jobs, tell_place)))
