"""Puts an assignment's packages within reach of an installed Python, and no others that it has."""

import sys
from base64 import b64decode
from importlib.machinery import ModuleSpec, PathFinder
from os import makedirs
from os.path import dirname, join
from typing import Any

from ...driver.core.common import import_packages


class InstalledFinder:
    """Finds top-level modules, each in its own folder."""

    def __init__(self, folders: dict[str, str]) -> None:
        self.folders = folders

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self.folders[name]]) if name in self.folders else None


def mount(packages: dict[str, Any], folder: str) -> None:
    """Takes `MountedPackages`, and a new folder for the copies. It imports the listed ones."""
    for path, content in packages["files"].items():
        makedirs(dirname(join(folder, path)), exist_ok=True)
        with open(join(folder, path), "wb") as file:
            file.write(content.encode() if isinstance(content, str) else b64decode(content["base64"]))
    if packages["folders"]:
        sys.meta_path.append(InstalledFinder(packages["folders"]))
    import_packages(packages["modules"], folder)
