"""Confines a process to a few files and folders."""

import os
from struct import pack

from .libc import call

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = PATH_BENEATH = 1

EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, REMOVE_DIR, REMOVE_FILE = (1 << bit for bit in range(6))
MAKE_DIR, MAKE_FILE, REFER, TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE

READ = READ_FILE | READ_DIR
RUN = READ | EXECUTE
WRITE = READ | WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE | REFER | TRUNCATE

# How many rights over files each version knows. Later ones know at least 16.
RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}


class Landlock:
    """Built once, and applied in each child. Raises OSError where the kernel has no Landlock."""

    def __init__(self, rights: dict[str, int]) -> None:
        version = call("syscall", CREATE_RULESET, 0, 0, ASK_VERSION)
        known = (1 << RIGHTS_BY_VERSION.get(version, 16)) - 1
        self.ruleset = call("syscall", CREATE_RULESET, pack("Q", known), 8, 0)
        for path, allowed in rights.items():
            self.allow(path, allowed & known)

    def allow(self, path: str, rights: int) -> None:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            return
        if not os.path.isdir(path):
            rights &= FILE_RIGHTS
        if rights:
            call("syscall", ADD_RULE, self.ruleset, PATH_BENEATH, pack("=Qi", rights, descriptor), 0)
        os.close(descriptor)

    def apply(self) -> None:
        call("syscall", RESTRICT_SELF, self.ruleset, 0)
        os.close(self.ruleset)
