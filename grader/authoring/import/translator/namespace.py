"""Gives a test file, its conftest.py files and its helper modules one set of top-level names."""

import ast
import builtins
import posixpath
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from .constants import Constants, Unknown
from .project import STAND_INS, Project, module_name
from .syntax import LeftOut, chain, expression, match, name, names_in, source


@dataclass
class Module:
    path: str
    own: dict[str, str] = field(default_factory=dict)
    """The shared name for each that the module defines."""
    imported: dict[str, list[str]] = field(default_factory=dict)
    """The dotted name for each that it imports."""
    submodules: list[list[str]] = field(default_factory=list)
    stars: list[list[str]] = field(default_factory=list)
    body: list[ast.stmt] = field(default_factory=list)
    fixtures: list[ast.FunctionDef] = field(default_factory=list)


class Namespace:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.modules: dict[str, Module] = {}
        self.claimed: dict[Hashable, str] = {}
        self.taken: set[str] = set()
        self.statements: list[ast.stmt] = []
        self.definitions: dict[str, list[ast.stmt]] = {}
        """The statements that set or change each name. Those under "" are there for their effect."""
        self.students: dict[str, tuple[str, str]] = {}
        """The file of each of the student's names, and the name there, which is "" for the module."""
        self.externals: dict[str, tuple[str, str]] = {}
        """The dotted name and the import of each name from the standard library or a provided file."""
        self.missing: dict[str, str] = {}
        """Why a name cannot be had."""
        self.rebound: set[str] = set()
        """The names that some function declares global, which are no constants."""
        self.patched: set[str] = set()
        """The attributes that some test replaces, which must be read from their module each time."""
        self.values: dict[str, Any] = {}
        self.constants = Constants(self.value_of, self.is_free)

    def claim(self, wish: str, key: Hashable, avoided: Iterable[str] = ()) -> str:
        if key not in self.claimed:
            self.claimed[key] = unused_name(wish, self.taken | set(avoided))
            self.taken.add(self.claimed[key])
        return self.claimed[key]

    def define(self, names: Iterable[str], statement: ast.stmt) -> None:
        self.statements.append(statement)
        for one in names:
            self.definitions.setdefault(one, []).append(statement)

    def replace(self, old: ast.stmt, new: ast.stmt) -> None:
        for statements in [self.statements, *self.definitions.values()]:
            statements[:] = [new if one is old else one for one in statements]

    def is_free(self, identifier: str) -> bool:
        return identifier not in self.taken

    def student(self, file: str, original: str, wish: str) -> str:
        shared = self.claim(wish, (file, original, wish))
        self.students[shared] = (file, original)
        return shared

    def external(self, dotted: str, wish: str = "", is_from: bool | None = None) -> ast.Name:
        """A name for something that is imported, such as `unittest.mock.patch`."""
        owner, _, last = dotted.rpartition(".")
        shared = self.claim(wish or last, (dotted, wish or last))
        written = STAND_INS.get(owner or last, owner or last)
        line = f"from {written} import {last}" if owner else f"import {written}"
        if owner and is_from is False:
            line = f"import {dotted}"
        self.externals[shared] = (dotted, line if line.endswith(f" {shared}") else f"{line} as {shared}")
        return name(shared)

    def stand_in(self, attribute: str) -> ast.expr:
        return expression(f"A.{attribute}", A=self.external("pytest"))

    def dotted(self, node: ast.AST) -> str:
        """The full name of what is imported, such as `pytest.approx`, however the file spells it."""
        first, *rest = chain(node.func if isinstance(node, ast.Call) else node) or [""]
        return ".".join([self.externals[first][0], *rest]) if first in self.externals else ""

    def definition(self, node: ast.AST) -> ast.stmt | None:
        """The one statement that gives a name its value."""
        statements = self.definitions.get(node.id, []) if isinstance(node, ast.Name) and node.id else []
        return statements[0] if len(statements) == 1 else None

    def assigned(self, node: ast.expr) -> ast.expr:
        """The expression behind a name, or else the node itself."""
        holes = (statement := self.definition(node)) and match(statement, "A = B")
        return self.assigned(holes["B"]) if holes and isinstance(holes["A"], ast.Name) else node

    def value_of(self, identifier: str) -> Any:
        if identifier not in self.values:
            self.values[identifier] = Unknown
            holes = (statement := self.definition(name(identifier))) and match(statement, "A = B")
            if holes and isinstance(holes["A"], ast.Name) and identifier not in self.rebound:
                self.values[identifier] = Constants(self.value_of, self.is_free).get(holes["B"], Unknown)
        if self.values[identifier] is Unknown:
            raise Unknown
        return self.values[identifier]

    def reach(self, names: Iterable[str]) -> set[str]:
        """Some names, and all that their definitions use."""
        found, waiting = set(), list(names)
        while waiting:
            if (one := waiting.pop()) not in found:
                found.add(one)
                waiting += names_in(self.definitions.get(one, []))
        return found

    def set_up(self, names: set[str], loaded: str | None) -> str:
        """The code that some names need. `loaded` is the student's file whose names are in scope already."""
        needed = self.reach(names | {""})
        for one in sorted(needed & set(self.missing)):
            raise LeftOut(self.missing[one])
        imports = {self.externals[one][1] for one in needed & set(self.externals)}
        roots = {self.externals[one][0] for one in needed & set(self.externals)}
        for module in self.modules.values():
            imports |= {f"import {'.'.join(parts)}" for parts in module.submodules if parts[0] in roots}
        for one in needed & set(self.students):
            file, original = self.students[one]
            line = (
                f"from {module_name(file)} import {original}" if original else f"import {module_name(file)}"
            )
            if file != loaded or one != original or hasattr(builtins, one):
                imports.add(line if line.endswith(f" {one}") else f"{line} as {one}")
        wanted = {id(statement) for one in needed for statement in self.definitions.get(one, [])}
        code = source(statement for statement in self.statements if id(statement) in wanted)
        return "\n".join([*sorted(imports, key=lambda line: (line.startswith("from"), line)), code]).strip()


def unused_name(wish: str, taken: set[str]) -> str:
    candidates = (wish if count == 1 else f"{wish}_{count}" for count in range(1, len(taken) + 3))
    return next(one for one in candidates if one not in taken)


def path_in_course(path: str) -> str:
    """Where a test would stand beside the student's work: under its `tests` folder, if it has one."""
    parts = path.split("/")
    starts = [index for index, part in enumerate(parts[:-1]) if part in ("test", "tests")]
    return posixpath.join(*parts[starts[-1] if starts else -1 :])
