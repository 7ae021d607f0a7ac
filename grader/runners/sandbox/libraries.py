"""Finds the shared libraries that a confined program may still need to load."""

import os
from collections.abc import Iterable


def library_paths(more_folders: Iterable[str]) -> list[str]:
    """The folders of the libraries that this process uses, and some more."""
    folders = {*more_folders, *os.environ.get("LD_LIBRARY_PATH", "").split(":")}
    with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
        folders |= {os.path.dirname(line[line.find("/") :]) for line in maps if "/" in line and ".so" in line}
    paths = ["/etc/ld.so.cache"]
    for folder in filter(os.path.isabs, folders):
        # The system's own folder holds thousands of libraries, and no course material.
        if folder.endswith(("-linux-gnu", "/lib64")) and not os.path.exists(f"{folder}/node_modules"):
            paths.append(folder)
        elif os.access(folder, os.R_OK) and os.path.isdir(folder):
            # Any other may hold more: npm installs this grader, with its cases, under a `lib`.
            found = (entry for entry in os.scandir(folder) if ".so" in entry.name and entry.is_file())
            paths += {os.path.realpath(entry.path) for entry in found}
    return paths
