"""Hosts the portable driver on Pyodide. `machine/channel.ts` is the other end of its three descriptors."""

import gc
import sys
from functools import partial
from os import read, write
from struct import pack
from sys import _getframe

from ..driver.core.driver import Driver
from ..driver.core.errors import frames_json, places_above

DATA, CONTROL, CLOCK = 0x7FFF0000, 0x7FFF0001, 0x7FFF0002
SCRATCH = "/submission"

drivers: list[Driver] = []


def tell(*words: object) -> None:
    write(CONTROL, " ".join(map(str, words)).encode())


def receive() -> bytes:
    return read(DATA, int(read(CONTROL, 20)))


class Host:
    """The driver's `Host`."""

    def __init__(self) -> None:
        self.write = partial(write, DATA)

    def arm(self, seconds: float, /) -> None:
        write(CLOCK, pack("<d", seconds))

    def halt(self) -> None:
        tell("halt")

    def lack_room(self) -> None:
        pass

    def is_full(self, is_fresh: bool, /) -> bool:
        return False


def open_workspace() -> None:
    drivers.append(Driver(receive(), SCRATCH, Host()))
    tell("version", sys.version.split()[0])


def run_jobs() -> None:
    drivers[0].run(receive())


def tell_place() -> None:
    """Called on top of the student's frames, just before they are thrown away."""
    tell("place", frames_json(places_above(_getframe()), drivers[0].own_files))


gc.freeze()
tell("ready", id(open_workspace), id(run_jobs), id(tell_place))
