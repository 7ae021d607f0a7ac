"""What a child does to itself before it is given any student's code."""

import os
import resource
import sys
from contextlib import suppress

from ....sandbox.landlock import READ, READ_DIR, WRITE
from ....sandbox.libc import PR_SET_DUMPABLE, prctl
from ....sandbox.libraries import library_paths
from ....sandbox.sandbox import Mechanism, become, confine, die_with, prepare, spare_user

IS_LINUX = sys.platform == "linux"
LIMITS = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: 16 << 20, resource.RLIMIT_NOFILE: 128}


class Confinement:
    """Prepared once by the server."""

    def __init__(self, scratch: str, is_isolated: bool, packages: list[str]) -> None:
        self.server = os.getpid()
        self.user: int | None = None
        self.mechanisms: dict[str, Mechanism] = {}
        if is_isolated and IS_LINUX and os.path.exists("/proc/self/maps"):
            readable = [*standard_library(), *library_paths([f"{sys.base_prefix}/lib"]), "/dev/urandom"]
            readable += [*time_zones(), *packages]
            rights = dict.fromkeys(sys.path, READ_DIR) | dict.fromkeys(readable, READ)
            rights |= {scratch: WRITE, os.devnull: WRITE}
            self.mechanisms = prepare(rights, for_node=False)
            self.user = spare_user([os.__file__, *packages, *filter(os.path.exists, sys.path)])
        if self.user is not None:
            os.chown(scratch, self.user, self.user)

    def names(self) -> list[str]:
        user = [] if self.user is None else ["unprivileged-user"]
        return [*self.mechanisms, *user, "rlimits"] if self.mechanisms or user else []

    def enter(self) -> None:
        os.setpgid(0, 0)
        for kind, most in LIMITS.items():
            # A lower limit stays.
            with suppress(ValueError):
                resource.setrlimit(kind, (most, most))
        if self.user is not None:
            become(self.user)
        if IS_LINUX:
            # After the change of user, which would undo it.
            die_with(self.server)
            # Or else each crash would go to the system's crash reporter.
            with suppress(OSError):
                prctl(PR_SET_DUMPABLE, 0)
        confine(list(self.mechanisms.values()))


def standard_library() -> list[str]:
    """Without site-packages, which lies inside it in many installations and may hold anything."""
    folder = os.path.dirname(os.__file__)
    if not os.path.isdir(f"{folder}/site-packages"):
        return sys.path
    parts = [f"{folder}/{name}" for name in os.listdir(folder) if name != "site-packages"]
    return [path for path in sys.path if path != folder] + parts


def time_zones() -> list[str]:
    """Where `zoneinfo` looks, on the usual systems and in conda. Asking `sysconfig` would slow each start."""
    return [f"{prefix}/share/zoneinfo" for prefix in ("/usr", sys.base_prefix)]
