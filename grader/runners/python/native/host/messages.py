"""What `fork-server.ts` sends, and what it gets back."""

import os
from io import FileIO
from json import dumps
from struct import Struct
from typing import NamedTuple

HEADER = Struct("<9d")
LENGTHS = Struct("<3I")
# The exit status of a process whose scratch folder is on a full disk.
NO_ROOM = 73
# CPU time varies with the load, so work that is only a little over its limit is not stopped.
CPU_GRACE = 2
# Less CPU time than this does not move a case's clock, which would otherwise never read the same twice.
WORK_RESOLUTION = 0.05

Data = bytes | memoryview


class Request(NamedTuple):
    """A workspace follows if a new process is wanted, and then the jobs. With neither, the session ends."""

    workspace_bytes: float
    jobs_bytes: float
    job_count: float
    job_bytes: float
    area_bytes: float
    memory_bytes: float
    cpu_seconds: float
    longest_seconds: float
    wall_seconds: float


def read_into(source: FileIO, target: memoryview) -> None:
    """With no buffer in between, which would keep a copy."""
    filled = 0
    while filled < len(target):
        count = source.readinto(target[filled:])
        if not count:
            raise EOFError
        filled += count


def read_request(source: FileIO) -> Request:
    header = bytearray(HEADER.size)
    read_into(source, memoryview(header))
    return Request(*HEADER.unpack(header))


def reply(status: dict[str, object], transcript: Data = b"", dump: Data = b"") -> None:
    text = dumps(status).encode()
    parts = [LENGTHS.pack(len(text), len(transcript), len(dump)), text, transcript, dump]
    written = os.writev(1, parts)
    for part in parts:
        while written < len(part):
            written += os.write(1, part[written:])
        written -= len(part)
