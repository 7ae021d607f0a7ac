"""Turns the condition of an assert into steps whose expected values stay in the grader."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from .constants import Constants, Unknown, literal, literal_node
from .inlining import Inliner
from .syntax import arguments_of, assignment, expression, last_name, match, source

MAX_SPLIT_ITEMS = 8
MOMENTS = ("datetime.date", "datetime.datetime", "datetime.time")


@dataclass(eq=False)
class Step:
    code: list[ast.stmt]
    expects: dict[str, Any] = field(default_factory=dict)
    """By the keys of a case file. `returns` and `equals` hold Python text."""
    kind: str = "run"
    is_pure: bool = False
    """It only gives a name to plain data."""
    manager: ast.Call | None = None
    caught: str | None = None
    """The `raises(...)` that an expected exception came from, and the name that it was given."""

    @property
    def is_check(self) -> bool:
        return self.kind == "assert" or bool(self.expects)

    @property
    def value(self) -> ast.expr:
        """The expression that the step is, or else one that matches nothing."""
        is_expression = len(self.code) == 1 and isinstance(self.code[0], ast.Expr)
        return self.code[0].value if is_expression else ast.Constant(...)  # pyright: ignore


class Context(Protocol):
    inliner: Inliner
    constants: Constants
    is_neat: bool

    def parts_given(self, node: ast.AST) -> set[int]: ...

    def hand_over(self, code: list[Any]) -> None: ...


def checks_of(test: ast.expr, context: Context) -> Iterator[Step]:
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        for part in test.values:
            yield from checks_of(part, context)
    elif not context.constants.get(test):
        yield from (context.is_neat and expectation(test, context)) or [Step([ast.Expr(test)], kind="assert")]


def expectation(test: ast.expr, context: Context) -> list[Step]:
    dotted = context.inliner.space.dotted(test) if isinstance(test, ast.Call) else ""
    number = context.constants.get
    if holes := match(test, "A == B"):
        return compared(holes["A"], holes["B"], context, {})
    if (holes := match(test, "A is B")) and isinstance(known := number(holes["B"], Unknown), bool | None):
        return [Step([ast.Expr(holes["A"])], {"returns": repr(known)})]
    if (holes := match(test, "abs(A - B) <= D")) and is_number(delta := number(holes["D"])):
        return compared(holes["A"], holes["B"], context, {"within": delta})
    if dotted == "pytest.same_items":
        return compared(*test.args, context, {"order": "any"})  # pyright: ignore
    if dotted == "pytest.almost_equal":
        given = arguments_of(test, "first", "second")  # pyright: ignore
        places = number(given.get("places", ast.Constant(7)))
        within = (
            number(given["delta"])
            if "delta" in given
            else float(f"5e{-places - 1}")
            if isinstance(places, int)
            else None
        )
        return (
            compared(given["first"], given["second"], context, {"within": within})
            if is_number(within)
            else []
        )
    return []


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def compared(actual: ast.expr, expected: ast.expr, context: Context, options: dict[str, Any]) -> list[Step]:
    space = context.inliner.space
    if context.constants.knows(actual) or space.dotted(actual) == "pytest.approx":
        actual, expected = expected, actual
    # The call may change the very list that it is compared with.
    is_apart = context.constants.knows(expected) and context.parts_given(actual).isdisjoint(
        context.parts_given(expected)
    )
    with suppress(Unknown):
        expected = literal_node(context.constants.value(expected)) if is_apart else expected
    context.hand_over([actual])
    try:
        if isinstance(expected, ast.Call) and space.dotted(expected) == "pytest.approx" and not options:
            return approximately(actual, expected, context)
        if (
            isinstance(expected, ast.Call)
            and space.dotted(expected) in MOMENTS
            and not expected.keywords
            and not options
        ):
            parts = [literal(context.constants.value(one)) for one in expected.args]
            return [Step([ast.Expr(actual)], {"equals": f"{last_name(expected)}({', '.join(parts)})"})]
        value = context.constants.value(expected, is_iterated="order" in options)
        if "within" in options and not is_number(value):
            return []
        actual = expression("list(A)", A=actual) if "order" in options else actual
        return [Step([ast.Expr(actual)], {"equals": literal(value), **options})]
    except Unknown:
        return []


def approximately(actual: ast.expr, call: ast.Call, context: Context) -> list[Step]:
    given = {
        key: context.constants.value(one) for key, one in arguments_of(call, "expected", "rel", "abs").items()
    }
    expected, relative, absolute = given.get("expected"), given.get("rel"), given.get("abs")
    relative = (1e-6 if absolute is None else 0) if relative is None else relative

    def near(node: ast.expr, number: Any) -> Step:
        if not is_number(number):
            raise Unknown
        within = max(relative * abs(number), 1e-12 if absolute is None else absolute)
        return Step([ast.Expr(node)], {"equals": literal(number), "within": float(f"{within:.12g}")})

    if not isinstance(expected, list | tuple) or len(expected) > MAX_SPLIT_ITEMS:
        return [near(actual, expected)]
    # Each item has a margin of its own, and a tuple may stand for a list.
    result = source([actual]) if isinstance(actual, ast.Name) else context.inliner.fresh("result")
    first = [] if isinstance(actual, ast.Name) else [Step([assignment(result, actual)])]
    count = Step([ast.Expr(expression("len(A)", A=result))], {"equals": str(len(expected))})
    return [
        *first,
        count,
        *[near(expression(f"A[{index}]", A=result), one) for index, one in enumerate(expected)],
    ]
