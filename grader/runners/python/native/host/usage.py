"""What a child is using, as seen from outside."""

import os
import sys
from typing import NamedTuple

TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")


class Usage(NamedTuple):
    """A process that only waits for a CPU or for the disk is not asleep."""

    cpu_seconds: float
    is_asleep: bool
    # Only where the kernel does not enforce the memory limit itself.
    resident_bytes: int = 0


def usage_of(pid: int) -> Usage:
    if sys.platform == "linux":
        try:
            with open(f"/proc/{pid}/stat", "rb") as file:
                fields = file.read().rpartition(b")")[2].split()
            return Usage((int(fields[11]) + int(fields[12])) / TICKS_PER_SECOND, fields[0] == b"S")
        except (OSError, IndexError):
            pass
    return usage_by_ps(pid)


def usage_by_ps(pid: int) -> Usage:
    from subprocess import run

    try:
        command = ["/bin/ps", "-o", "state=", "-o", "time=", "-o", "rss=", "-p", str(pid)]
        state, clock, kilobytes = run(command, capture_output=True, text=True).stdout.split()
        seconds = sum(float(part) * 60**power for power, part in enumerate(reversed(clock.split(":"))))
        return Usage(seconds, state[0] in "SI", 1024 * int(kilobytes))
    except (OSError, ValueError):
        # With no way to tell, the wall clock is the only guard that is left.
        return Usage(0, True)
