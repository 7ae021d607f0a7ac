"""Gives errors the numbers and words that they have on Linux. WebAssembly's C library has its own."""

import errno
import gc
import os
from typing import Any

from _ctypes import _SimpleCData

# Linux numbers these from 1 up.
FIRST = (
    "EPERM ENOENT ESRCH EINTR EIO ENXIO E2BIG ENOEXEC EBADF ECHILD EAGAIN ENOMEM EACCES EFAULT ENOTBLK EBUSY "
    "EEXIST EXDEV ENODEV ENOTDIR EISDIR EINVAL ENFILE EMFILE ENOTTY ETXTBSY EFBIG ENOSPC ESPIPE EROFS EMLINK "
    "EPIPE EDOM ERANGE EDEADLK ENAMETOOLONG ENOLCK ENOSYS ENOTEMPTY ELOOP"
)
# And these from 95 up.
NETWORK = (
    "EOPNOTSUPP EPFNOSUPPORT EAFNOSUPPORT EADDRINUSE EADDRNOTAVAIL ENETDOWN ENETUNREACH ENETRESET "
    "ECONNABORTED ECONNRESET ENOBUFS EISCONN ENOTCONN ESHUTDOWN ETOOMANYREFS ETIMEDOUT ECONNREFUSED "
    "EHOSTDOWN EHOSTUNREACH EALREADY EINPROGRESS"
)
# The rest move out of the way.
OTHERS_FROM = 1000
# In an object, after its count of references.
TYPE_OFFSET = 4

native = {name: number for name, number in vars(errno).items() if name.startswith("E")}
usual = {number: OTHERS_FROM + number for number in native.values()}
for start, names in ((1, FIRST), (95, NETWORK)):
    usual |= {native[name]: number for number, name in enumerate(names.split(), start) if name in native}
messages = {usual[number]: os.strerror(number) for number in usual}
# The table by which `OSError(number, ...)` picks its subclass.
subclasses = next(it for it in gc.get_referrers(FileNotFoundError) if type(it) is dict and errno.ENOENT in it)
kinds = {usual[number]: kind for number, kind in subclasses.items()}


class Pointer(_SimpleCData):
    _type_ = "P"


class Renumbered(OSError):
    """Every numbered OSError is born as this, and becomes what Linux would have made."""

    __slots__ = ()

    def __init__(self, number: int, message: Any, *others: Any) -> None:
        # Only the C library pairs its own number with that number's message.
        if number in usual and message == messages[usual[number]]:
            number = usual[number]
        super().__init__(number, message, *others)
        # `__class__` refuses a built-in class, though the two have one layout.
        Pointer.from_address(id(self) + TYPE_OFFSET).value = id(kinds.get(number, OSError))


def renumber_errors() -> None:
    errno.__dict__.update({name: usual[number] for name, number in native.items()})
    codes = {usual[number]: name for number, name in errno.errorcode.items()}
    errno.__dict__["errorcode"] = codes
    os.strerror = staticmethod(lambda code, /: messages.get(code, f"Unknown error {code}"))
    subclasses.update(dict.fromkeys([*usual, *kinds], Renumbered))
