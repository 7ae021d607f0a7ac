"""The course's files, and which module an import means."""

import ast
import posixpath
import sys
from dataclasses import dataclass, field

from .syntax import bound_names

STAND_INS = {"pytest": "pytest_stand_ins", "subprocess": "subprocess_stand_ins"}


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def folders_above(path: str) -> list[str]:
    """The folders that hold a file, the nearest first, up to the top of what may be read."""
    parts = path.split("/")[:-1]
    return ["/".join(parts[:end]) for end in range(len(parts), -1, -1)]


def top_level_names(text: str) -> set[str]:
    try:
        return bound_names(
            one for one in ast.parse(text).body if not isinstance(one, ast.Import | ast.ImportFrom)
        )
    except (SyntaxError, ValueError):
        return set()


@dataclass
class Project:
    sources: dict[str, str | None]
    """The course's files that have been asked for, with None for one that does not exist."""
    solution: dict[str, str]
    """The model solution's text for each file that students hand in, or "" if there is none."""
    provided: list[str]
    covered: dict[str, str]
    """The file of each function or class that a section covers."""
    wanted: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.defined = {file: top_level_names(text) for file, text in self.solution.items()}

    def read(self, path: str) -> str | None:
        if path not in self.sources:
            self.wanted.add(path)
        return self.sources.get(path)

    def sibling(self, module: list[str], importer: str) -> str | None:
        stems = [posixpath.join(folder, *module) for folder in folders_above(importer)]
        paths = [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
        return next(iter([path for path in paths if self.read(path) is not None]), None)

    def find(self, parts: list[str], importer: str) -> tuple[str, str, list[str]]:
        """Whose module a dotted name starts with, its path, and the rest of the name."""
        for end in range(len(parts), 0, -1):
            is_standard = parts[0] in sys.stdlib_module_names
            for kind, files in (("student", list(self.solution)), ("provided", self.provided)):
                if file := same_module(parts[:end], files, is_standard):
                    return kind, file, parts[end:]
        if parts[0] in sys.stdlib_module_names or parts[0] in ("pytest", "mock"):
            return "standard", "", parts
        for end in range(len(parts), 0, -1):
            if path := self.sibling(parts[:end], importer):
                # A course's own solution often lies beside its tests, under another name.
                covered = sorted(top_level_names(self.read(path) or "") & set(self.covered))
                is_solution = covered and not posixpath.basename(path).startswith(("test", "conftest"))
                return (
                    ("student", self.covered[covered[0]], parts[end:])
                    if is_solution
                    else ("sibling", path, parts[end:])
                )
        for end in range(1, len(parts)):
            owners = [file for file, names in self.defined.items() if parts[end] in names]
            if parts[end] in self.covered or len(owners) == 1 and end == len(parts) - 1:
                return "student", self.covered.get(parts[end]) or owners[0], parts[end:]
        return "unknown", "", parts


def same_module(parts: list[str], files: list[str], is_standard: bool) -> str | None:
    """Tests reach a file from many places, so `src.calc` and `calc` are the same module."""
    modules = {file: module_name(file).split(".") for file in files if file.endswith(".py")}
    exact = [file for file, module in modules.items() if module == parts]
    alike = [file for file, module in modules.items() if module[-1] == parts[-1] and not is_standard]
    # In `from leap import leap`, the second is a function.
    if exact or len(alike) != 1 or parts[-1] in parts[:-1]:
        return next(iter(exact), None)
    return alike[0]
