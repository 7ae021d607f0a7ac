"""Tells which steps reach the student's code, and which section a test belongs in."""

import ast
import builtins
import re
from typing import Any

from .checks import Step
from .namespace import Namespace
from .project import module_name
from .syntax import bound_names, chain, last_name, names_in, walk

RUNNERS = ("runpy", "subprocess", "importlib")


class Usage:
    """What a test's steps use of the student's work."""

    def __init__(self, space: Namespace, steps: list[Step]) -> None:
        self.space = space
        self.variables: set[str] = set()
        """Those that hold something of the student's."""
        for step in steps:
            if self.touches(step.code) and not any(last_name(one) == "start" for one in walk(step.code)):
                self.variables |= bound_names(step.code)
        self.nodes = self.with_definitions([line for step in steps for line in step.code])

    def with_definitions(self, code: list[Any]) -> list[ast.AST]:
        reached = sorted(self.space.reach(names_in(code)))
        return list(walk([*code, *(one for each in reached for one in self.space.definitions.get(each, []))]))

    def file_of(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.Name):
            return self.space.students.get(node.id, (None,))[0]
        text: Any = node.name if isinstance(node, ast.alias) else getattr(node, "value", None)
        files = self.space.project.solution if isinstance(text, str) else []
        return next(
            (
                file
                for file in files
                if text == module_name(file)
                and isinstance(node, ast.alias)
                or text.endswith(file.rpartition("/")[2])
            ),
            None,
        )

    def starts_program(self, node: ast.AST) -> bool:
        return (
            isinstance(node, ast.alias)
            or isinstance(node, ast.Call)
            and self.space.dotted(node).startswith(RUNNERS)
        )

    def touches(self, code: list[Any]) -> bool:
        nodes = self.with_definitions(code)
        return bool(names_in(code) & self.variables) or any(
            self.file_of(one) or self.starts_program(one) for one in nodes
        )

    def calls_student(self, step: Step) -> bool:
        return self.touches([one for one in walk(step.code) if isinstance(one, ast.Call | ast.Import)])

    def is_program(self) -> bool:
        names = [
            self.space.students[one.id][1]
            for one in self.nodes
            if isinstance(one, ast.Name) and one.id in self.space.students
        ]
        return not any(names) and (not names or any(map(self.starts_program, self.nodes)))

    def files(self) -> list[str]:
        return list(dict.fromkeys(filter(None, map(self.file_of, self.nodes))))

    def called(self, steps: list[Step]) -> list[str]:
        """The student's names, and `.method` for any attribute, from the last check backwards."""
        count = max((index + 1 for index, step in enumerate(steps) if step.is_check), default=len(steps))
        names = []
        for node in [one for step in reversed(steps[:count]) for one in self.with_definitions(step.code)]:
            if isinstance(node, ast.Name) and (original := self.space.students.get(node.id, ("", ""))[1]):
                names.append(original)
            elif isinstance(node, ast.Attribute):
                is_module = self.space.students.get("".join(chain(node.value)), ("", "."))[1] == ""
                names.append(node.attr if is_module else f".{node.attr}")
        return list(dict.fromkeys(names))

    def undefined(self) -> set[str]:
        bound = {
            one.id for one in self.nodes if isinstance(one, ast.Name) and not isinstance(one.ctx, ast.Load)
        }
        bound |= {getattr(one, key, None) for one in self.nodes for key in ("arg", "name", "asname")}
        known = (
            self.space.taken
            | set(dir(builtins))
            | {module_name(file).split(".")[0] for file in self.space.project.solution}
        )
        return {one.id for one in self.nodes if isinstance(one, ast.Name)} - bound - known


def words(text: str) -> str:
    return "_" + "_".join(re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*|\d+", text)).lower() + "_"


def section_for(
    title: str, called: list[str], files: list[str], sections: list[dict[str, Any]]
) -> str | None:
    """A call that the test is named for wins. Otherwise the last one that it checks does."""
    classes = [one for one in called if not one.startswith(".")]

    def covering(call: str) -> str | None:
        wishes = [f"{owner}{call}" for owner in classes] if call.startswith(".") else [call]
        exact = (one["id"] for wish in wishes for one in sections if wish in one["covers"])
        loose = (
            one["id"]
            for one in sections
            if any(cover.endswith(call) for cover in one["covers"]) and call.startswith(".")
        )
        named = (
            one["id"] for one in sections if words(one["id"]) == words(call) and not call.startswith(".")
        )
        # A module that a test loads by its path has its functions as attributes.
        bare = (one["id"] for one in sections if not classes and call[1:] in one["covers"])
        return next(exact, None) or next(loose, None) or next(named, None) or next(bare, None)

    placed = [(call, section) for call in called if (section := covering(call))]
    for part in reversed(title.split(".")):
        hinted = [(call, section) for call, section in placed if words(call) in words(part)]
        # Every test of a method names its class too, so a class counts only where no method is covered.
        hinted = [pair for pair in hinted if not pair[0][0].isupper()]
        if hinted:
            return max(hinted, key=lambda pair: len(pair[0]))[1]
    if placed:
        return placed[0][1]
    of_class = [
        one["id"] for one in sections if any(cover.partition(".")[0] in classes for cover in one["covers"])
    ]
    of_file = [one["id"] for one in sections if one["file"] in files or len(sections) == 1]
    return of_class[0] if of_class else of_file[0] if len(of_file) == 1 else None
