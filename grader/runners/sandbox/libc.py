"""The few calls into the C library that the sandbox needs."""

import os
from functools import cache
from typing import Any

PR_SET_PDEATHSIG, PR_SET_DUMPABLE, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 4, 22, 38
SIGKILL = 9


@cache
def library() -> tuple[Any, Any]:
    """Raises OSError on a Python that was built without ctypes."""
    try:
        import ctypes
    except ImportError as error:
        raise OSError("this Python has no ctypes") from error
    return ctypes, ctypes.CDLL(None, use_errno=True)


def call(name: str, *arguments: int | bytes) -> int:
    """Bytes are passed by address. Raises OSError as the `os` module would."""
    ctypes, libc = library()
    words = [ctypes.c_long(item) if isinstance(item, int) else item for item in arguments]
    result = getattr(libc, name)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
    return result


def prctl(option: int, first: int, second: int | bytes = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def address_of(data: bytearray) -> int:
    ctypes, _ = library()
    return ctypes.addressof(ctypes.c_char.from_buffer(data))
