"""Writes unittest's assert methods as the plain Python that accepts and refuses the same."""

import ast
from typing import Any

from .namespace import Namespace
from .syntax import arguments_of, chain, expression, has_stars, rewritten, statement, with_parts

ONE_VALUE = {"True": "A", "_": "A", "False": "not A", "IsNone": "A is None", "IsNotNone": "A is not None"}
TWO_VALUES = {
    **dict.fromkeys(["Equal", "Equals", "MultiLineEqual", "ListEqual", "TupleEqual"], "A == B"),
    **{"DictEqual": "A == B", "SetEqual": "A == B", "NotEqual": "A != B", "NotEquals": "A != B"},
    **{"Is": "A is B", "IsNot": "A is not B", "In": "A in B", "NotIn": "A not in B"},
    **{"Less": "A < B", "LessEqual": "A <= B", "Greater": "A > B", "GreaterEqual": "A >= B"},
    **{"IsInstance": "isinstance(A, B)", "NotIsInstance": "not isinstance(A, B)"},
    **{"StartsWith": "A.startswith(B)", "EndsWith": "A.endswith(B)", "HasAttr": "hasattr(A, B)"},
}
SUB_TESTS = (["self", "subTest"], ["subtests", "test"])
ALIASES = {"second": "B", "first": "A", "expr": "A", "obj": "A", "member": "A", "container": "B", "cls": "B"}


def plain_assertions(space: Namespace, body: list[ast.stmt], overridden: set[str]) -> list[ast.stmt]:
    """What has no plain form stays a call of `self`."""

    def method(node: Any) -> str:
        parts = chain(node.func) if isinstance(node, ast.Call) else []
        return parts[1] if parts[:-1] == ["self"] and parts[1] not in overridden else ""

    def change(node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.ClassDef):
            return node
        if isinstance(node, ast.stmt) and isinstance(getattr(node, "body", None), list):
            clone: Any = with_parts(node, change)
            clone.body = without_sub_tests(clone.body)
            if getattr(clone, "orelse", None):
                clone.orelse = without_sub_tests(clone.orelse)
            return clone
        if isinstance(node, ast.Expr) and (word := method(node.value)):
            made = as_statement(space, word, with_parts(node.value, change))  # pyright: ignore
            if made:
                return made
        if isinstance(node, ast.Call) and (word := method(node)):
            if word == "skipTest":
                return ast.Call(space.stand_in("skip"), node.args, node.keywords)
            if word in ("assertRaises", "assertRaisesRegex", "assertRaisesRegexp") and not has_stars(node):
                return (
                    raises(space, word, node)
                    if len(node.args) == (1 if word == "assertRaises" else 2)
                    else None
                )
        return None

    return without_sub_tests(rewritten(body, change))


def without_sub_tests(body: list[ast.stmt]) -> list[ast.stmt]:
    """A test fails if any of its subtests does, so they need no frame."""
    made: list[ast.stmt] = []
    for one in body:
        if isinstance(one, ast.With):
            one.items = [
                item for item in one.items if chain(getattr(item.context_expr, "func", item)) not in SUB_TESTS
            ]
        made += one.body if isinstance(one, ast.With) and not one.items else [one]
    return made


def raises(space: Namespace, word: str, call: ast.Call) -> ast.expr:
    pattern = [] if word == "assertRaises" else [ast.keyword("match", call.args[1])]
    return ast.Call(space.stand_in("raises"), call.args[:1], pattern)


def as_statement(space: Namespace, word: str, call: ast.Call) -> ast.stmt | None:
    count = {"assertRaises": 1, "assertRaisesRegex": 2, "assertRaisesRegexp": 2}.get(word)
    if (
        count
        and len(call.args) > count
        and not any(isinstance(one, ast.Starred) for one in call.args[: count + 1])
    ):
        function, given = call.args[count], call.args[count + 1 :]
        is_thunk = isinstance(function, ast.Lambda) and not function.args.args and not given
        called = function.body if is_thunk else ast.Call(function, given, call.keywords)  # pyright: ignore
        return statement("with A: B", A=raises(space, word, call), B=called)
    if word == "fail":
        return ast.Assert(ast.Constant(False), arguments_of(call, "msg").get("msg"))
    if has_stars(call) or not word.startswith("assert"):
        return None
    kind = word.removeprefix("assert")
    order = (
        ("A", "msg")
        if kind in ONE_VALUE
        else ("A", "B", "places", "msg", "delta")
        if "Almost" in kind
        else ("A", "B", "msg")
    )
    given = {ALIASES.get(key, key): value for key, value in arguments_of(call, *order).items()}
    if not set(order[: 1 if kind in ONE_VALUE else 2]) <= set(given):
        return None
    test = condition(space, kind, given)
    return ast.Assert(test, given.get("msg")) if test else None


def condition(space: Namespace, kind: str, given: dict[str, ast.expr]) -> ast.expr | None:
    values = {key: given[key] for key in "AB" if key in given}
    if template := ONE_VALUE.get(kind) or TWO_VALUES.get(kind):
        return expression(template, **values)
    if kind in ("Regex", "NotRegex"):
        search = expression("R.search(B, A)", R=space.external("re"), **values)
        return search if kind == "Regex" else expression("not A", A=search)
    helper = {"CountEqual": "same_items", "SequenceEqual": "same_sequence"}.get(kind)
    if helper:
        return expression("F(A, B)", F=space.stand_in(helper), **values)
    if kind in ("AlmostEqual", "AlmostEquals", "NotAlmostEqual"):
        words = [ast.keyword(key, given[key]) for key in ("places", "delta") if key in given]
        close = ast.Call(space.stand_in("almost_equal"), list(values.values()), words)
        return expression("not A", A=close) if kind.startswith("Not") else close
    return None
