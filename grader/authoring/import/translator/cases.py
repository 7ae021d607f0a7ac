"""Turns one test, with one set of its parameters, into the keys of a case."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import pytest_stand_ins, subprocess_stand_ins
from .checks import Step
from .collecting import Row, Test
from .fixtures import Assembler, Fixture
from .inlining import Inliner
from .namespace import Module, Namespace, path_in_course
from .placing import Usage
from .programs import script_keys, whole_test
from .steps import Writer, is_checker
from .streams import with_prints, with_stdin, without_needless_endings
from .syntax import LeftOut, has, last_name, match, names_in, source, statement
from .tidying import fold_errors, needed_names, tidy

# From the easiest to read to the closest to the original. The next is tried if the model solution fails one.
NEAT, ASSERTS, PROGRAM = range(3)
FILE_OR_FOLDER = re.compile(r"[\w./ -]*\w\.[A-Za-z]\w{0,4}|[\w./-]*\w/?")


@dataclass
class Case:
    keys: dict[str, Any]
    names: set[str]
    """What its steps need of the set-up."""
    called: list[str]
    files: list[str]
    data_files: list[str]
    """Its strings that may name a file or folder, with the test file's own path if it uses `__file__`."""


@dataclass
class Translation:
    space: Namespace
    module: Module
    test: Test
    fixtures: list[Fixture]

    def tables(self) -> list[list[Row]]:
        if not any("params" in one.options for one in self.fixtures) or not all(self.test.tables):
            return self.test.tables
        assembler = Assembler(Inliner(self.space, self.test, False), self.module, self.fixtures, None)
        assembler.assemble()
        return assembler.tables + self.test.tables

    def steps(
        self, row: Row, is_neat: bool, keeps_self: bool, shared: set[str]
    ) -> tuple[list[Step], list[Any]]:
        space, inliner = self.space, Inliner(self.space, self.test, keeps_self)
        assembler = Assembler(inliner, self.module, self.fixtures, row)
        assembler.assemble()
        if reads_uncaptured_output(space, assembler.statements):
            assembler.statements.insert(
                0, statement("A.stdout = B.StringIO()", A=space.external("sys"), B=space.external("io"))
            )
        writer = Writer(inliner, is_neat, shared, endings=assembler.endings)
        writer.write(assembler.statements, True)
        usage = Usage(space, writer.steps)
        endings = [
            Step([one], kind="run" if may_fail(one, usage) else "try")
            for one in writer.endings
            if not isinstance(one, ast.Pass)
        ]
        if still_used := writer.copied_from & space.reach(needed_names(writer.steps + endings)) - shared:
            return self.steps(row, is_neat, keeps_self, shared | still_used)
        steps = tidy(fold_errors(tidy(writer.steps + endings, space)), space)
        used = names_in(line for step in steps for line in step.code)
        owners = {"self", *(one.name for one in self.test.classes)}
        if not keeps_self and self.test.classes and (used & owners or self.test.member("__init__")):
            return self.steps(row, is_neat, True, shared)
        if is_neat:
            calls_student = Usage(space, steps).calls_student
            steps = with_prints(with_stdin(steps, space, calls_student), space, calls_student)
        return tidy(without_needless_endings(steps, space), space), writer.messages

    def case(self, row: Row, style: int) -> Case:
        space = self.space
        steps, messages = self.steps(row, style == NEAT, False, set())
        usage = Usage(space, steps)
        names = names_in(line for step in steps for line in step.code)
        self.check(usage, steps, names)
        data_files = file_names(usage.nodes, self.module)
        case = Case({}, set(), usage.called(steps), usage.files(), data_files)
        if len(messages) == 1 and isinstance(messages[0], str) and messages[0].strip():
            case.keys["hint"] = " ".join(messages[0].split())
        if style != PROGRAM and not usage.is_program():
            if not any(step.is_check and set(step.expects) != {"stdin"} for step in steps):
                [step for step in steps if step.kind == "run"][-1].expects["raises"] = "nothing"
            case.keys["steps"], case.names = [step_keys(step) for step in steps], names
        elif style == NEAT:
            keys = script_keys(steps, space)
            return (
                Case(case.keys | keys, set(), case.called, case.files, data_files)
                if keys
                else self.case(row, PROGRAM)
            )
        else:
            code = whole_test(steps, space)
            text = f"{space.set_up(names_in(code), None)}\n\n{source(code)}\n".lstrip()
            case.keys |= {
                "script": path_in_course(self.module.path).rpartition("/")[2],
                "code": text,
                "exit": 0,
            }
        return case

    def check(self, usage: Usage, steps: list[Step], names: set[str]) -> None:
        space = self.space
        for one in sorted(space.reach(names | {""}) & set(space.missing)):
            raise LeftOut(space.missing[one])
        for dotted in [space.dotted(one) for one in usage.nodes if isinstance(one, ast.Name | ast.Attribute)]:
            owner, _, rest = dotted.partition(".")
            stand_ins = {"pytest": pytest_stand_ins, "subprocess": subprocess_stand_ins}.get(owner)
            if stand_ins and rest and not hasattr(stand_ins, rest.partition(".")[0]):
                raise LeftOut(f"uses {dotted}, which has no stand-in")
        for one in sorted(usage.undefined()):
            raise LeftOut(
                "uses pytest's request for more than its param"
                if one == "request"
                else f"uses the name {one}, which is not defined"
            )
        if not any(usage.touches(step.code) for step in steps if step.kind != "try"):
            raise LeftOut("uses nothing from the files that students hand in")


def may_fail(ending: ast.stmt, usage: Usage) -> bool:
    """Whether a line of a tear-down says something of the student's work, and does not only tidy up."""
    if match(ending, "self.doCleanups()") is not None:
        return False
    reached = usage.with_definitions([ending])
    return (
        "self" in names_in(ending)
        or any(isinstance(one, ast.Assert | ast.Raise) or is_checker(one) for one in reached)
        or usage.calls_student(Step([ending]))
    )


def file_names(nodes: Iterable[ast.AST], module: Module) -> list[str]:
    texts = {one.value for one in nodes if isinstance(one, ast.Constant) and isinstance(one.value, str)}
    return sorted(
        text
        for text in texts
        if len(text) < 200
        and FILE_OR_FOLDER.fullmatch(text)
        and (not text.endswith(".py") or text == path_in_course(module.path))
    )


def reads_uncaptured_output(space: Namespace, code: list[ast.stmt]) -> bool:
    """Some courses run unittest with `--buffer`, and read `sys.stdout.getvalue()` without setting it."""
    nodes = Usage(space, []).with_definitions(code)
    uses = [
        one for one in nodes if isinstance(one, ast.Attribute) and space.dotted(one).startswith("sys.stdout")
    ]
    is_set = any(isinstance(one.ctx, ast.Store) for one in uses) or any(
        getattr(one, "value", None) in ("sys.stdout", "stdout") or last_name(one) == "redirect_stdout"
        for one in nodes
    )
    return not is_set and any(one.attr == "getvalue" for one in uses)


def step_keys(step: Step) -> str | dict[str, Any]:
    text = source(step.code)
    text += "\n" if "\n" in text else ""
    if step.expects == {"raises": "nothing"} and has(step.code, ast.Assert):
        return {"run": text}
    return text if step.kind == "run" and not step.expects else {step.kind: text, **step.expects}
