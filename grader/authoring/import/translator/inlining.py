"""Puts the bodies of a test's helpers in place of their calls, with one set of variables for them all."""

import ast
import builtins
from typing import Any

from .assertions import plain_assertions
from .collecting import Test
from .namespace import Namespace, unused_name
from .syntax import (
    SCOPES,
    assignment,
    bind,
    bound_names,
    chain,
    has,
    last_name,
    match,
    name,
    names_in,
    own_names,
    parameters,
    rewritten,
    substituted,
    walk,
    with_parts,
    without_docstring,
)

MAX_DEPTH = 6
UNINLINABLE = (ast.Return, ast.Yield, ast.YieldFrom, ast.Global)


class Inliner:
    """With `keeps_self`, the test's class is left whole, and `self` is an instance of it."""

    def __init__(self, space: Namespace, test: Test, keeps_self: bool) -> None:
        self.space, self.test, self.keeps_self = space, test, keeps_self
        self.variables: set[str] = {"self"}
        self.attributes: dict[str, str] = {}
        members = [one for owner in test.classes for one in owner.body]
        self.methods = {one.name for one in members if isinstance(one, ast.FunctionDef)}
        stored = {
            one.attr
            for one in walk(members)
            if isinstance(one, ast.Attribute) and isinstance(one.ctx, ast.Store)
        }
        self.fields = (stored | bound_names(members)) - self.methods

    def fresh(self, wish: str) -> str:
        """Steps share their names with the set-up, so a variable hides neither those nor the built-ins."""
        made = unused_name(f"{wish}_" if hasattr(builtins, wish) else wish, self.variables | self.space.taken)
        self.variables.add(made)
        return made

    def field(self, attribute: str) -> str:
        if attribute not in self.attributes:
            self.attributes[attribute] = self.fresh(attribute)
        return self.attributes[attribute]

    def is_method(self, function: ast.FunctionDef) -> bool:
        is_static = any(last_name(one) == "staticmethod" for one in function.decorator_list)
        return not is_static and any(function in owner.body for owner in self.test.classes)

    def is_simple(self, value: ast.expr) -> bool:
        """Whether writing it twice, or later, means the same."""
        is_checker = self.space.dotted(value) in ("pytest.raises", "pytest.approx", "contextlib.nullcontext")
        return isinstance(value, ast.Constant | ast.Name) or is_checker

    def body_of(
        self, function: ast.FunctionDef, given: dict[str, ast.expr], depth: int = 0
    ) -> list[ast.stmt]:
        body = without_docstring(function.body)
        rebound, values, bindings = bound_names(body), {}, []
        if self.is_method(function):
            values[parameters(function.args)[0]] = name("self")
        for one in sorted(own_names(function) - set(values)):
            is_direct = one in given and one not in rebound and self.is_simple(given[one])
            values[one] = given[one] if is_direct else name(self.fresh(one))
        for one, value in given.items():
            bindings += [assignment(values[one].id, value)] if values[one] is not value else []
        body = plain_assertions(self.space, substituted(body, values), self.methods)
        return bindings + self.expanded(rewritten(body, self.without_self), function, depth)

    def without_self(self, node: ast.AST) -> ast.AST | None:
        if (
            isinstance(node, ast.ClassDef)
            or isinstance(node, ast.FunctionDef)
            and "self" in parameters(node.args)
        ):
            return node
        is_field = (
            isinstance(node, ast.Attribute) and chain(node)[:-1] == ["self"] and node.attr in self.fields
        )
        return ast.Name(self.field(node.attr), node.ctx) if is_field and not self.keeps_self else None  # pyright: ignore

    def expanded(self, body: list[ast.stmt], caller: ast.FunctionDef, depth: int) -> list[ast.stmt]:
        def change(node: Any) -> ast.AST | None:
            if isinstance(node, SCOPES):
                return node
            if isinstance(node, ast.Call):
                call = with_parts(node, change)
                return self.as_expression(call, caller, depth) or call
            if not isinstance(node, ast.stmt | ast.ExceptHandler):
                return None
            clone: Any = with_parts(node, lambda part: part if isinstance(part, ast.stmt) else change(part))
            for part in ("body", "orelse", "finalbody"):
                if getattr(clone, part, None):
                    setattr(clone, part, self.expanded(getattr(clone, part), caller, depth) or [ast.Pass()])
            return clone

        return [made for one in rewritten(body, change) for made in self.as_statements(one, caller, depth)]

    def helper(
        self, call: Any, caller: ast.FunctionDef, depth: int
    ) -> tuple[ast.FunctionDef, dict[str, ast.expr]] | None:
        """The helper that a call reaches, with its arguments. One that checks nothing stays shared code."""
        if not isinstance(call, ast.Call) or depth >= MAX_DEPTH:
            return None
        function: Any = self.space.definition(call.func)
        if chain(call.func)[:-1] == ["self"] and not self.keeps_self:
            function = self.test.member(last_name(call))
        elif is_super(call):
            function = self.inherited(caller, last_name(call))
        elif not isinstance(function, ast.FunctionDef) or not is_checking(function):
            return None
        if not function or any(
            last_name(one) not in ("staticmethod", "classmethod") for one in function.decorator_list
        ):
            return None
        body = without_docstring(function.body)
        if has(body[:-1] if body and isinstance(body[-1], ast.Return) else body, *UNINLINABLE):
            return None
        given = bind(function.args, call, self.is_method(function))
        return (
            None
            if given is None or any(isinstance(one, ast.Nonlocal) for one in walk(body))
            else (function, given)
        )

    def inherited(self, caller: ast.FunctionDef, method: str) -> ast.FunctionDef | None:
        line = self.test.classes
        after = next((index + 1 for index, owner in enumerate(line) if caller in owner.body), len(line))
        return Test(caller, "", line[after:], []).member(method)

    def as_expression(self, call: ast.Call, caller: ast.FunctionDef, depth: int) -> ast.expr | None:
        found = self.helper(call, caller, depth)
        if (
            not found
            or len(without_docstring(found[0].body)) != 1
            or not isinstance(found[0].body[-1], ast.Return)
        ):
            return None
        if not all(self.is_simple(value) for value in found[1].values()):
            return None
        *before, last = self.body_of(*found, depth + 1)
        return None if before else getattr(last, "value", None)

    def as_statements(self, statement: ast.stmt, caller: ast.FunctionDef, depth: int) -> list[ast.stmt]:
        if isinstance(statement, ast.Assert) and isinstance(statement.test, ast.Compare):
            if self.helper(statement.test.left, caller, depth):
                result = self.fresh("result")
                before = self.as_statements(assignment(result, statement.test.left), caller, depth)
                statement.test.left = name(result)
                return [*before, statement]
        if not isinstance(statement, ast.Expr | ast.Assign):
            return [statement]
        found = self.helper(statement.value, caller, depth)
        if not found:
            is_empty = is_super(statement.value) and not self.inherited(caller, last_name(statement.value))
            return [] if is_empty else [statement]
        body = self.body_of(*found, depth + 1)
        returned: Any = body.pop().value if body and isinstance(body[-1], ast.Return) else None  # pyright: ignore
        if isinstance(statement, ast.Assign):
            return [*body, ast.Assign(statement.targets, returned or ast.Constant(None))]
        return [*body, ast.Expr(returned)] if returned else body


def is_super(call: ast.expr) -> bool:
    owner = getattr(getattr(call, "func", None), "value", None)
    return isinstance(owner, ast.expr) and match(owner, "super()", "super(A, B)") is not None


def is_checking(function: ast.FunctionDef) -> bool:
    uses_fixture = bool(names_in(function.body) & {"capsys", "capfd", "monkeypatch"})
    return uses_fixture or any(
        isinstance(one, ast.Assert) or last_name(one).startswith(("assert", "raises"))
        for one in walk(function)
    )
