"""The temporary folder of an installed Python, with the assignment's packages and no others that it has."""

import os
import sys
from base64 import b64decode
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any, NoReturn

from ...driver.core.common import import_packages
from ...driver.core.scratch import empty

FOLDER, ISOLATION = sys.argv[1:]
del sys.argv[1:]
# Student code gets an inner folder only, so that it cannot swap what will be emptied.
SCRATCH = os.path.join(FOLDER, "work")


class InstalledFinder:
    """Finds top-level modules, each in its own folder."""

    def __init__(self, folders: dict[str, str]) -> None:
        self.folders = folders

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.folders[name]]) if name in self.folders else None


def make_folder(packages: dict[str, Any]) -> None:
    """Takes `MountedPackages`, and imports the listed ones."""
    os.umask(0o022)
    os.mkdir(FOLDER, 0o711)
    os.mkdir(SCRATCH, 0o700)
    os.chdir(SCRATCH)
    copies = os.path.join(FOLDER, "packages")
    for path, content in packages["files"].items():
        os.makedirs(os.path.dirname(os.path.join(copies, path)), exist_ok=True)
        with open(os.path.join(copies, path), "wb") as file:
            file.write(content.encode() if isinstance(content, str) else b64decode(content["base64"]))
    if packages["folders"]:
        sys.meta_path.append(InstalledFinder(packages["folders"]))
    import_packages(packages["modules"], copies)


def leave() -> NoReturn:
    """The grader may be gone, and unable to tidy up."""
    try:
        os.chdir(os.path.dirname(FOLDER))
        empty(FOLDER)
        os.rmdir(FOLDER)
    finally:
        os._exit(0)
