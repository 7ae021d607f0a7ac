"""Puts the kernel's mechanisms together, and finds out which of them work here."""

import os
from collections.abc import Callable
from struct import pack

from .landlock import Landlock
from .libc import PR_SET_NO_NEW_PRIVS, PR_SET_PDEATHSIG, SIGKILL, call, prctl
from .seccomp import Seccomp

CAPABILITIES_VERSION = 0x20080522

Mechanism = Callable[[], None]


def works(attempt: Callable[[], object]) -> bool:
    """Tries something that cannot be undone, in a process of its own."""
    pid = os.fork()
    if pid == 0:
        try:
            attempt()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def prepare(rights: dict[str, int], for_node: bool) -> dict[str, Mechanism]:
    """Landlock and seccomp by name, as far as they take effect on this machine."""
    builders = {"landlock": lambda: Landlock(rights), "seccomp": lambda: Seccomp(for_node)}
    mechanisms: dict[str, Mechanism] = {}
    for name, build in builders.items():
        try:
            mechanism = build().apply
        except OSError:
            continue
        if works(lambda mechanism=mechanism: confine([mechanism])):
            mechanisms[name] = mechanism
    return mechanisms


def confine(mechanisms: list[Mechanism]) -> None:
    """Raises if any of them fails: nothing may run with less isolation than its result records."""
    if mechanisms:
        prctl(PR_SET_NO_NEW_PRIVS, 1)
        call("capset", pack("Ii", CAPABILITIES_VERSION, 0), bytes(24))
    for apply in mechanisms:
        apply()


def die_with(parent: int) -> None:
    try:
        prctl(PR_SET_PDEATHSIG, SIGKILL)
    except OSError:
        pass
    if os.getppid() != parent:
        os._exit(1)


def become(user: int) -> None:
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


def spare_user(needed: list[str]) -> int | None:
    """For root: a user id that owns nothing, yet can read what the interpreter needs."""

    def attempt(user: int) -> None:
        become(user)
        for path in needed:
            os.close(os.open(path, os.O_RDONLY))

    if os.geteuid() != 0:
        return None
    # One for each server, to keep their submissions apart. Many containers have only 65,536 ids.
    candidates = (1_900_000_000 + os.getpid(), 61_184 + os.getpid() % 4096)
    return next((user for user in candidates if works(lambda user=user: attempt(user))), None)
