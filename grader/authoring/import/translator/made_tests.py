"""Writes out the tests that a file makes with a factory, as in `setattr(Tests, name, make_test(a, b))`."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from .constants import Unknown, literal_node, unpack
from .syntax import (
    assignment,
    bind,
    copied,
    last_name,
    match,
    names_in,
    own_names,
    statement,
    substituted,
    without_docstring,
)

Made = tuple[str, ast.FunctionDef]
"""The name of a test's class, or "" if it has none, and the test."""


@dataclass
class TestMaker:
    value_of: Callable[[ast.expr, bool], Any]
    """The value of an expression at the top of the module, or its items."""
    factories: dict[str, ast.FunctionDef] = field(default_factory=dict)

    def tests_made_by(self, node: ast.stmt) -> list[Made]:
        """Nothing, unless making tests is all that the statement does."""
        if isinstance(node, ast.FunctionDef):
            self.factories[node.name] = node
        try:
            return list(self.run([node], {}))
        except Unknown:
            return []

    def run(self, block: list[ast.stmt], known: dict[str, ast.expr]) -> Iterator[Made]:
        defined: dict[str, ast.FunctionDef] = {}
        for written in block:
            node = substituted(written, known) if not isinstance(written, ast.For) else written
            if isinstance(node, ast.For) and not node.orelse:
                for item in self.value_of(substituted(node.iter, known), True):
                    values = {one: literal_node(value) for one, value in unpack(node.target, item)}
                    yield from self.run(node.body, known | values)
            elif isinstance(node, ast.FunctionDef) and known:
                defined[node.name] = with_defaults(written, known)  # pyright: ignore
            elif holes := match(node, "setattr(A, N, B)", "globals()[N] = B"):
                made = defined.get(last_name(holes["B"])) or self.made_by(holes["B"])
                yield last_name(holes.get("A", node)), named(made, self.value_of(holes["N"], False), node)
            elif not (holes := match(written, "A = B")) or not isinstance(holes["A"], ast.Name):
                raise Unknown
            elif known:
                known = known | {holes["A"].id: substituted(holes["B"], known)}
            else:
                yield "", named(self.made_by(holes["B"]), holes["A"].id, node)

    def made_by(self, call: ast.expr) -> ast.FunctionDef:
        factory = self.factories.get(last_name(call))
        if not factory or not isinstance(call, ast.Call):
            raise Unknown
        given, (*before, last) = bind(factory.args, call, False), [None, *without_docstring(factory.body)]
        inner = [one for one in before if one and not match(one, "A.__name__ = B", "A.__doc__ = B")]
        returned = last.value if isinstance(last, ast.Return) else None
        made: Any = statement("def test(): pass")
        if isinstance(returned, ast.Lambda) and not inner:
            made.args, made.body = copied(returned.args), [ast.Expr(copied(returned.body))]
        elif returned and [getattr(one, "name", None) for one in inner] == [last_name(returned)]:
            made = copied(inner[0])
        else:
            raise Unknown
        if given is None or factory.decorator_list:
            raise Unknown
        made.body = [*(assignment(*pair) for pair in given.items()), *made.body]
        return made


def with_defaults(function: ast.FunctionDef, known: dict[str, ast.expr]) -> ast.FunctionDef:
    """A function that is defined in a loop keeps a turn's values only as its defaults."""
    if names_in(function.body) & set(known) - own_names(function):
        raise Unknown
    return substituted(function, known)


def named(function: ast.FunctionDef, title: Any, place: ast.stmt) -> ast.FunctionDef:
    if not str(title).startswith("test"):
        raise Unknown
    made = ast.copy_location(copied(function), place)
    made.name = title
    return made
