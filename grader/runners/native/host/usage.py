"""How much CPU time a child has used, and whether it is asleep, as seen from outside."""

import os
import sys

TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")


def usage_of(pid: int) -> tuple[float, bool]:
    """A process that only waits for a CPU or for the disk is not asleep."""
    if sys.platform == "linux":
        try:
            with open(f"/proc/{pid}/stat", "rb") as file:
                fields = file.read().rpartition(b")")[2].split()
            return (int(fields[11]) + int(fields[12])) / TICKS_PER_SECOND, fields[0] == b"S"
        except (OSError, IndexError):
            pass
    return usage_by_ps(pid)


def usage_by_ps(pid: int) -> tuple[float, bool]:
    from subprocess import run

    try:
        command = ["/bin/ps", "-o", "state=", "-o", "time=", "-p", str(pid)]
        state, clock = run(command, capture_output=True, text=True).stdout.split()
        seconds = sum(float(part) * 60**power for power, part in enumerate(reversed(clock.split(":"))))
        return seconds, state[0] in "SI"
    except (OSError, ValueError):
        # With no way to tell, the wall clock is the only guard that is left.
        return 0, True
