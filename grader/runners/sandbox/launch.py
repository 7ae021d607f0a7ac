"""Confines this process, and then turns it into Node."""

import os
import resource
import sys

from .landlock import READ, RUN, WRITE
from .libraries import library_paths
from .sandbox import confine, die_with, prepare

# Node's C library and its event loop read these as they start.
ABOUT_ITSELF = ["/proc/self/stat", "/proc/self/statm", "/proc/self/maps", "/dev/urandom"]
# Debian's Node keeps these parts of itself in files.
PARTS = ["acorn", "acorn-walk", "cjs-module-lexer", "minimatch", "undici"]


def main() -> None:
    """Arguments: the grader's pid, readable paths, "--" and the command."""
    parent, *rest = sys.argv[1:]
    divide = rest.index("--")
    readable, command = rest[:divide], rest[divide + 1 :]
    prefix = os.path.dirname(os.path.dirname(os.path.realpath(command[0])))
    rights = dict.fromkeys([*readable, *ABOUT_ITSELF, *(f"/usr/share/nodejs/{name}" for name in PARTS)], READ)
    system = [f"/usr/lib/{os.uname().machine}-linux-gnu", "/usr/lib64", f"{prefix}/lib"]
    rights |= dict.fromkeys([command[0], *library_paths(system)], RUN) | {os.devnull: WRITE}
    die_with(int(parent))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    mechanisms = prepare(rights, for_node=True)
    # It takes both Landlock and seccomp to keep every promise.
    if len(mechanisms) == 2:
        confine(list(mechanisms.values()))
        command += mechanisms
    # Node does not start if there is an OpenSSL configuration that it cannot read.
    os.execve(command[0], command, {**os.environ, "OPENSSL_CONF": os.devnull})
