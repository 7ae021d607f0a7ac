"""Turns plain statements into steps. Loops over data are written out, and asserts become expectations."""

import ast
import builtins
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from .checks import Step, checks_of
from .constants import Constants, Unknown, changeable_parts, literal_node, unpack
from .inlining import Inliner
from .syntax import (
    FUNCTIONS,
    SCOPES,
    arguments_of,
    assignment,
    bound_names,
    chain,
    expression,
    has,
    last_name,
    match,
    names_in,
    statement,
    substituted,
    walk,
    walk_scope,
)

MAX_TURNS = 100
MAX_STEPS = 400
REDIRECTS = {"contextlib.redirect_stdout": "sys.stdout", "contextlib.redirect_stderr": "sys.stderr"}
PATCHES = ("unittest.mock.patch", "unittest.mock.patch.object", "unittest.mock.patch.dict")


@dataclass
class Writer:
    """Without `is_neat`, every check stays an assert. Parts of the names in `shared` are never copied."""

    inliner: Inliner
    is_neat: bool
    shared: set[str]
    steps: list[Step] = field(default_factory=list)
    endings: list[ast.stmt] = field(default_factory=list)
    values: dict[str, Any] = field(default_factory=dict)
    copied_from: set[str] = field(default_factory=set)
    messages: list[Any] = field(default_factory=list)
    is_patched: bool = False
    captured: set[str] = field(default_factory=set)
    """The names that a function uses, whose values may change whenever it is called."""

    def __post_init__(self) -> None:
        self.space = self.inliner.space
        self.constants = Constants(self.value_of, self.space.is_free)
        self.copies: dict[int, Any] = {}

    def value_of(self, identifier: str) -> Any:
        if identifier not in self.values:
            self.values[identifier] = deepcopy(self.space.value_of(identifier), self.copies)
        if self.values[identifier] is Unknown:
            raise Unknown
        return self.values[identifier]

    def parts_reached(self, names: set[str]) -> set[int]:
        values = [self.constants.get(ast.Name(one)) for one in self.space.reach(names)]
        return {part for value in values for part in changeable_parts(value)}

    def parts_given(self, node: ast.AST) -> set[int]:
        """`f(row[0])` can change only that item of the row."""
        if isinstance(node, ast.Subscript) and self.constants.knows(node):
            return set(changeable_parts(self.constants.value(node)))
        if isinstance(node, (ast.Name, *SCOPES)):
            return self.parts_reached(names_in(node))
        return {part for child in ast.iter_child_nodes(node) for part in self.parts_given(child)}

    def hand_over(self, code: list[Any]) -> None:
        """Code that really runs may change the lists that it can reach, and so all that hold them."""
        parts = self.parts_reached(names_in(code))
        for one, value in self.values.items():
            if parts and not parts.isdisjoint(changeable_parts(value)):
                self.values[one] = Unknown
        self.values |= dict.fromkeys(bound_names(code), Unknown)

    def add(self, step: Step) -> None:
        self.hand_over(step.code)
        self.captured |= names_in(one for one in walk(step.code) if isinstance(one, FUNCTIONS))
        self.steps.append(step)

    def write(self, body: list[ast.stmt], is_last: bool) -> None:
        for index, one in enumerate(body):
            if not self.is_written(one, is_last and index == len(body) - 1):
                is_check = any(isinstance(part, ast.Assert) or is_checker(part) for part in walk_scope([one]))
                self.add(Step([one], {"raises": "nothing"} if is_check else {}))

    def is_written(self, one: ast.stmt, is_last: bool) -> bool:
        if isinstance(one, ast.AnnAssign) and isinstance(one.target, ast.Name):
            self.write([assignment(one.target.id, one.value)] if one.value else [], is_last)
        elif isinstance(one, ast.Assert):
            self.messages.append(self.constants.get(one.msg))
            for step in checks_of(one.test, self):
                self.add(step)
        elif isinstance(one, ast.Assign):
            return len(one.targets) == 1 and self.assign(one.targets[0], one.value)
        elif isinstance(one, ast.If) and self.constants.knows(one.test):
            self.write(one.body if self.constants.value(one.test) else one.orelse, is_last)
        elif isinstance(one, ast.For):
            return self.unroll(one)
        elif isinstance(one, ast.With):
            inner = [ast.With(one.items[1:], one.body)] if one.items[1:] else one.body
            return self.enter(one.items[0], inner, is_last)  # pyright: ignore
        elif isinstance(one, ast.Expr) and isinstance(call := one.value, ast.Call):
            if (
                chain(call.func) not in (["self", "addCleanup"], ["request", "addfinalizer"])
                or self.inliner.keeps_self
            ):
                return False
            self.endings.insert(0, ast.Expr(ast.Call(call.args[0], call.args[1:], call.keywords)))
        else:
            return isinstance(one, ast.Pass)
        return True

    def assign(self, target: ast.expr, value: ast.expr) -> bool:
        if names_in(target) & self.captured:
            return False
        try:
            known = self.constants.value(value)
            pairs = unpack(target, known)
            if isinstance(target, ast.Name):
                self.steps.append(Step([assignment(target.id, value)], is_pure=True))
                self.values[target.id] = known
            elif self.may_copy(value, known):
                self.bind(pairs)
            else:
                return False
        except Unknown:
            return False
        return True

    def may_copy(self, source: ast.expr, value: Any) -> bool:
        """A copy of a list means the same as the list only while nothing else can see that list."""
        parts = changeable_parts(value)
        holders = {
            one
            for one in names_in(source)
            if set(parts) & set(changeable_parts(self.constants.get(ast.Name(one))))
        }
        if parts and (len(parts) != len(set(parts)) or holders & self.shared):
            return False
        self.copied_from |= holders
        return True

    def bind(self, pairs: list[tuple[str, Any]]) -> None:
        self.steps += [Step([assignment(one, literal_node(value))], is_pure=True) for one, value in pairs]
        self.values |= dict(pairs)

    def unroll(self, loop: ast.For) -> bool:
        has_check = any(isinstance(one, ast.Assert) or is_checker(one) for one in walk_scope(loop.body))
        if loop.orelse or has(loop.body, ast.Break, ast.Continue) or not has_check:
            return False
        turns = self.turns_of(loop)
        if (
            turns is None
            or len(turns) > MAX_TURNS
            or len(self.steps) + len(turns) * len(loop.body) > MAX_STEPS
        ):
            return False
        for turn in turns:
            if isinstance(turn, list):
                self.bind(turn)
                self.write(loop.body, False)
                continue
            direct = {
                one: part
                for one, part in turn.items()
                if self.inliner.is_simple(part) and one not in bound_names(loop.body)
            }
            self.write([assignment(one, part) for one, part in turn.items()], False)
            self.write(substituted(loop.body, direct), False)
        return True

    def turns_of(self, loop: ast.For) -> list[Any] | None:
        """For each turn of a loop, the values of its variables, or else their expressions."""
        try:
            items = self.constants.value(loop.iter, is_iterated=True)
            literal_node(items)
            is_changed = bool(names_in(loop.iter) & names_in(loop.body)) and bool(changeable_parts(items)[1:])
            return (
                None
                if is_changed or not self.may_copy(loop.iter, tuple(items))
                else [unpack(loop.target, one) for one in items]
            )
        except Unknown:
            rows = [expressions_for(loop.target, one) for one in getattr(loop.iter, "elts", [])]
            return rows if isinstance(loop.iter, ast.List | ast.Tuple) and rows and all(rows) else None

    def enter(self, item: ast.withitem, body: list[ast.stmt], is_last: bool) -> bool:
        manager, target, dotted = item.context_expr, item.optional_vars, self.space.dotted(item.context_expr)
        if not isinstance(manager, ast.Call) or target and not isinstance(target, ast.Name):
            return False
        if dotted == "contextlib.nullcontext" and not target:
            self.write(body, is_last)
            return True
        if dotted == "pytest.raises":
            return self.is_neat and self.expect_error(manager, target, body)
        # Patches all stop together, so one inside another can be laid out only if nothing comes after it.
        if (dotted in REDIRECTS or dotted in PATCHES) and (is_last or not self.has_started_patches()):
            patch = self.space.external("unittest.mock.patch")
            if dotted in REDIRECTS:
                manager = expression("P(A, B)", P=patch, A=ast.Constant(REDIRECTS[dotted]), B=manager.args[0])
            started = expression("A.start()", A=manager)
            self.add(Step([assignment(target.id, started) if target else ast.Expr(started)]))  # pyright: ignore
            was_patched, self.is_patched = self.is_patched, True
            self.write(body, True)
            self.is_patched = was_patched
            if not was_patched:
                self.steps.append(Step([statement("P.stopall()", P=patch)], kind="try"))
            return True
        return False

    def has_started_patches(self) -> bool:
        return self.is_patched or any(last_name(one) in ("stop", "stopall") for one in walk(self.endings))

    def expect_error(self, manager: ast.Call, target: Any, body: list[ast.stmt]) -> bool:
        given = arguments_of(manager, "expected_exception", "function")
        error = self.error_name(given.get("expected_exception"))
        pattern = self.constants.get(given.get("match"), Unknown if "match" in given else None)
        if target and target.id in names_in(body):
            return False
        # Whether it holds or not, only an exception from its condition lets the test pass.
        if isinstance(last := body[-1], ast.Assert) and error not in ("AssertionError", "Exception"):
            body = [*body[:-1], ast.Expr(last.test)]
        if not error or not isinstance(pattern, str | None) or "function" in given or has(body, ast.Assert):
            return False
        expects: dict[str, Any] = {"raises": error} | ({"pattern": pattern} if pattern else {})
        self.add(Step(body, expects, manager=manager, caught=target and target.id))
        self.messages.append(None)
        return True

    def error_name(self, node: ast.expr | None) -> str:
        parts = chain(node) if node else []
        if not parts or parts[0] in self.inliner.variables or parts[0] in self.space.definitions:
            return ""
        if self.space.is_free(parts[0]):
            return (
                getattr(getattr(builtins, parts[0], None), "__name__", "")
                if parts != ["BaseException"]
                else ""
            )
        last = parts[-1] if parts[1:] else self.space.students.get(parts[0], ("", self.space.dotted(node)))[1]  # pyright: ignore
        return last if (last := last.rpartition(".")[2])[:1].isupper() else ""


def is_checker(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and last_name(node).startswith(("assert", "raises", "fail"))


def expressions_for(target: ast.expr, value: ast.expr) -> dict[str, ast.expr]:
    if isinstance(target, ast.Name) and not isinstance(value, ast.Starred):
        return {target.id: value}
    names, values = getattr(target, "elts", []), getattr(value, "elts", [])
    fits = len(names) == len(values) and all(match(one, "A") and isinstance(one, ast.Name) for one in names)
    return (
        {one.id: part for one, part in zip(names, values, strict=True)}
        if fits and all(match(one, "A") for one in values)
        else {}
    )
