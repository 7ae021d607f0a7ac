"""A filter that refuses every system call but those listed: no network, no processes, no signals."""

import os
from errno import ENOSYS, EPERM
from struct import calcsize, pack, pack_into

from .libc import PR_SET_SECCOMP, address_of, prctl
from .syscalls import ALWAYS, CHECKED, FOR_NODE, IGNORED

# The column in the tables of numbers, and the kernel's name for the architecture.
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
LOAD, AND, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
ALLOW, IGNORE, REFUSE, UNKNOWN = 0x7FFF0000, 0x50000, 0x50000 | EPERM, 0x50000 | ENOSYS
FILTER_MODE = 2
# The C library falls back on older calls when it is told that the newer ones, such as clone3, do not exist.
FIRST_RECENT_CALL = 424

ALL_BITS = 0xFFFFFFFF
OWN_PID = 0xFEEDFACE
CLONE_THREAD = 0x10000
# Before its third version, Landlock lets O_TRUNC empty a file that is not opened for writing.
OPEN_MASK = 3 | os.O_TRUNC
OPEN_FLAGS = [0, 1, 2, os.O_WRONLY | os.O_TRUNC, os.O_RDWR | os.O_TRUNC]

# The argument to look at, the bits of it that matter, and what they may be.
CONDITIONS: dict[str, tuple[int, int, list[int]]] = {
    "open": (1, OPEN_MASK, OPEN_FLAGS),
    "openat": (2, OPEN_MASK, OPEN_FLAGS),
    "clone": (0, CLONE_THREAD, [CLONE_THREAD]),
    "kill": (0, ALL_BITS, [OWN_PID]),
    "tgkill": (0, ALL_BITS, [OWN_PID]),
    "prlimit64": (0, ALL_BITS, [0]),
    # Duplicating, flags, and the locks that SQLite takes. Not F_SETOWN, which sends signals.
    "fcntl": (1, ALL_BITS, [0, 1, 2, 3, 4, 5, 6, 1030]),
    # TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIONCLEX, FIOCLEX.
    "ioctl": (1, ALL_BITS, [0x5401, 0x5413, 0x541B, 0x5421, 0x5450, 0x5451]),
    # Naming a thread.
    "prctl": (0, ALL_BITS, [15, 16]),
}

Instruction = tuple[int, int, int, int]


class Seccomp:
    """Built once, and applied in each child."""

    def __init__(self, for_node: bool) -> None:
        machine = os.uname().machine
        if machine not in MACHINES or calcsize("P") != 8:
            raise OSError(f"no system call table for {machine}")
        instructions = program(*MACHINES[machine], for_node)
        self.code = bytearray(b"".join(pack("HBBI", *instruction) for instruction in instructions))
        self.pid_offsets = [8 * index + 4 for index, item in enumerate(instructions) if item[3] == OWN_PID]
        self.header = pack("HP", len(instructions), address_of(self.code))

    def apply(self) -> None:
        for offset in self.pid_offsets:
            pack_into("I", self.code, offset, os.getpid())
        prctl(PR_SET_SECCOMP, FILTER_MODE, self.header)


def program(column: int, architecture: int, for_node: bool) -> list[Instruction]:
    allowed = (ALWAYS | FOR_NODE if for_node else ALWAYS).values()
    verdicts = {numbers[column]: [returning(ALLOW)] for numbers in allowed}
    verdicts |= {numbers[column]: [returning(IGNORE)] for numbers in IGNORED.values()}
    verdicts |= {numbers[column]: checking(*CONDITIONS[name]) for name, numbers in CHECKED.items()}
    check_architecture = [(LOAD, 0, 0, 4), (IF_EQUAL, 1, 0, architecture), returning(UNKNOWN)]
    instructions = [*check_architecture, (LOAD, 0, 0, 0)]
    for number, verdict in verdicts.items():
        if number is not None:
            instructions += [(IF_EQUAL, 0, len(verdict), number), *verdict]
    return [*instructions, (IF_AT_LEAST, 0, 1, FIRST_RECENT_CALL), returning(UNKNOWN), returning(REFUSE)]


def checking(argument: int, mask: int, values: list[int]) -> list[Instruction]:
    tests = [(IF_EQUAL, len(values) - index, 0, value) for index, value in enumerate(values)]
    return [(LOAD, 0, 0, 16 + 8 * argument), (AND, 0, 0, mask), *tests, returning(REFUSE), returning(ALLOW)]


def returning(verdict: int) -> Instruction:
    return (RETURN, 0, 0, verdict)
