"""Finds what looks like a test but will not become a case, so that none is dropped in silence."""

import ast
import posixpath
import re
from collections.abc import Iterator
from typing import Any

from .collecting import is_test
from .syntax import FUNCTIONS, last_name, match, source, statement, walk, walk_scope

MADE_BY_CODE = "is made while the file runs, and the import only reads it"
NO_RUNNER = "is in a class that is neither a TestCase nor named Test…, so no runner collects it"


def uncollected(text: str, collected: set[int]) -> Iterator[tuple[str, int, str]]:
    """The name, line and reason of each. `collected` has the lines of the tests that were found."""
    body = ast.parse(text).body
    called = {last_name(one) for one in walk(body) if isinstance(one, ast.Call)}
    given_away = {
        last_name(one.value.args[-1])
        for one in walk(body)
        if isinstance(one, ast.Expr) and isinstance(one.value, ast.Call) and added_test(one)
    }
    factories = {
        one.name
        for one in walk(body)
        if isinstance(one, ast.FunctionDef) and any(isinstance(part, FUNCTIONS) for part in walk(one.body))
    }

    def search(block: list[ast.stmt], prefix: str, is_skipped: bool) -> Iterator[tuple[str, int, str]]:
        nodes: list[Any] = [one for one in walk_scope(block) if isinstance(one, ast.stmt)]
        lines = {one.name: one.lineno for one in block if isinstance(one, ast.FunctionDef | ast.ClassDef)}
        for node in nodes:
            is_replaced = lines.get(getattr(node, "name", ""), 0) > node.lineno
            if isinstance(node, ast.ClassDef):
                yield from search(node.body, f"{prefix}{node.name}.", is_skipped or is_replaced)
            elif is_test(node) and node.lineno not in collected:
                if is_replaced or is_skipped:
                    yield prefix + node.name, node.lineno, "never runs, since a later one has the same name"
                elif node not in block:
                    if node.name in given_away:
                        continue
                    yield prefix + node.name, node.lineno, MADE_BY_CODE
                elif node.name not in called and prefix:
                    yield prefix + node.name, node.lineno, NO_RUNNER
            elif node.lineno not in collected and (name := made_test(node, factories)):
                yield prefix + name, node.lineno, MADE_BY_CODE

    yield from search(body, "", False)
    for node in walk(body):
        if isinstance(node, ast.stmt) and node.lineno not in collected and (name := added_test(node)):
            yield name, node.lineno, MADE_BY_CODE


def made_test(node: ast.stmt, factories: set[str]) -> str:
    """The name in `test_four = make_test(4)`."""
    holes = match(node, "A = B")
    name = last_name(holes["A"]) if holes else ""
    is_function = holes and (isinstance(holes["B"], ast.Lambda) or last_name(holes["B"]) in factories)
    return name if is_function and name.startswith("test") else ""


def added_test(node: ast.stmt) -> str:
    """The name in `setattr(Tests, f"test_{n}", ...)`."""
    holes = match(node, "setattr(A, N, B)", "globals()[N] = B", "locals()[N] = B")
    return source([holes["N"]]) if holes and "test" in source([node]).lower() else ""


def as_one_test(text: str, path: str) -> list[ast.stmt] | None:
    """A file of bare asserts, with all but its imports as the body of one test."""
    body = ast.parse(text, path).body
    if any(is_test(one) or added_test(one) for one in walk(body) if isinstance(one, ast.stmt)):
        return None
    is_main = [isinstance(one, ast.If) and source([one.test]).startswith("__name__ ==") for one in body]
    lines = [line for one, main in zip(body, is_main, strict=True) for line in (one.body if main else [one])]  # pyright: ignore
    first = next((one for one in walk_scope(lines) if isinstance(one, ast.Assert)), None)
    if not first:
        return None
    test: Any = ast.copy_location(statement("def test(): pass"), first)
    test.name = "test_" + re.sub(r"\W|^tests?_?|_tests?$", "_", posixpath.basename(path)[:-3]).strip("_")
    test.body = [one for one in lines if not isinstance(one, ast.Import | ast.ImportFrom)]
    return [*(one for one in lines if one not in test.body), test]
