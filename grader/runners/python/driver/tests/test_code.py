"""Compiles a test so that it tells what it calls and what it compares. It decides just as it did."""

import ast
import builtins
import re
from collections.abc import Callable
from functools import cache
from operator import add, eq, ge, gt, is_, is_not, le, lt, mul, ne, sub
from types import CodeType
from typing import Any

# Built-in names while tests run. `student_calls.py` and `checks.py` serve them.
CALLED, OPERATED = "__called__", "__operated__"
COMPARED, SIDES, TRUTH = "__compared__", "__sides__", "__truth__"
OPERATORS: dict[type, tuple[str, Callable[[Any, Any], Any]]] = {
    ast.Eq: ("==", eq),
    ast.NotEq: ("!=", ne),
    ast.Lt: ("<", lt),
    ast.LtE: ("<=", le),
    ast.Gt: (">", gt),
    ast.GtE: (">=", ge),
    ast.Is: ("is", is_),
    ast.IsNot: ("is not", is_not),
    ast.In: ("in", lambda item, items: item in items),
    ast.NotIn: ("not in", lambda item, items: item not in items),
    ast.Add: ("+", add),
    ast.Sub: ("-", sub),
    ast.Mult: ("*", mul),
}
# unittest's methods of two values, less "assert".
METHODS = {
    **dict.fromkeys(
        "Equal ListEqual TupleEqual DictEqual SetEqual SequenceEqual MultiLineEqual".split(), "=="
    ),
    "NotEqual": "!=",
    "AlmostEqual": "about",
    "CountEqual": "any order",
    "Less": "<",
    "LessEqual": "<=",
    "Greater": ">",
    "GreaterEqual": ">=",
    "Is": "is",
    "IsNot": "is not",
    "In": "in",
    "NotIn": "not in",
}
OF_ONE_VALUE = ("assertTrue", "assertFalse", "assert_")
THROUGH_METHODS = ("str", "repr", "len", "next")
FAILS = re.compile(r"assert|fail|raises$|warns$|set_score$")
GRADESCOPE_FOLDER = re.compile(r"^/autograder/(submission|source)(?=/|$)")


@cache
def compile_test(source: bytes | str, path: str, mode: str = "exec", flags: int = 0) -> CodeType:
    tree = compile(source, path, mode, flags | ast.PyCF_ONLY_AST, dont_inherit=True)
    tree = ast.fix_missing_locations(Telling().visit(tree))
    return compile(tree, path, mode, flags, dont_inherit=True, optimize=0)


def name_of(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def may_fail(statements: list[Any]) -> bool:
    inner = (node for statement in statements for node in ast.walk(statement))
    return any(
        isinstance(node, (ast.Raise, ast.Assert))
        or (isinstance(node, ast.Call) and FAILS.match(name_of(node.func)))
        for node in inner
    )


def calling(hook: str, *arguments: Any) -> ast.Call:
    parts = [part if isinstance(part, ast.expr) else ast.Constant(part) for part in arguments]
    return ast.copy_location(ast.Call(ast.Name(hook, ast.Load()), parts, []), arguments[0])


def site(statement: Any, operator: str, *sides: ast.expr) -> tuple[Any, ...]:
    """The lines in which a check may fail, its operator, and each side's text."""
    return statement.lineno, statement.end_lineno, operator, *map(ast.unparse, sides)


class Telling(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> Any:
        if type(node.value) is str:
            node.value = GRADESCOPE_FOLDER.sub(".", node.value)
        return node

    def visit_Assign(self, node: ast.Assign) -> Any:
        variable, value = name_of(node.targets[0]), node.value
        vars(value)["variable"] = variable
        if isinstance(value, ast.BinOp):
            left, operator, right = value.left, value.op, value.right
        elif isinstance(value, ast.Compare) and len(value.ops) == 1:
            left, operator, right = value.left, value.ops[0], value.comparators[0]
        else:
            return self.generic_visit(node)
        # Only `total = first + second`: a helper's own sums must stay quick.
        if isinstance(left, ast.Name) and left.id != variable and type(operator) in OPERATORS:
            node.value = calling(OPERATED, left, self.visit(right), OPERATORS[type(operator)][0], variable)
            return node
        return self.generic_visit(node)

    def visit_Assert(self, node: ast.Assert) -> Any:
        node.test, node.msg = self.condition(node.test, node), node.msg and self.visit(node.msg)
        return node

    def visit_If(self, node: ast.If) -> Any:
        if not may_fail([it for it in node.body + node.orelse if not hasattr(it, "body")]):
            return self.generic_visit(node)
        test, node.test = self.condition(node.test, node), ast.Constant(None)
        self.generic_visit(node)
        node.test = test
        return node

    def visit_Try(self, node: ast.Try) -> Any:
        is_check = may_fail(node.handlers)
        self.generic_visit(node)
        if is_check:
            node.body.insert(0, ast.Expr(calling(TRUTH, ast.copy_location(ast.Constant(True), node), None)))
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        name, given = name_of(node.func), node.args
        operator = METHODS.get(name.removeprefix("assert")) if name.startswith("assert") else None
        if any(isinstance(argument, ast.Starred) for argument in given):
            told = []
        elif operator and len(given) >= 2:
            place = site(node, operator, *given[:2])
            told = [
                ast.Starred(calling(SIDES, self.visit(given[0]), self.visit(given[1]), place), ast.Load())
            ]
            node.args = given[2:]
        elif name in OF_ONE_VALUE and given:
            told, node.args = [self.condition(given[0], node)], given[1:]
        else:
            told = []
        self.generic_visit(node)
        node.args[:0] = told
        # These make the call themselves.
        at = {"assertRaises": 1, "raises": 1, "assertRaisesRegex": 2}.get(name, len(node.args))
        if at < len(node.args) and not isinstance(node.args[at], ast.Starred):
            node.args[at] = calling(CALLED, node.args[at], "")
        if FAILS.match(name):
            node.func = calling(TRUTH, node.func, None)
        elif not (isinstance(node.func, ast.Name) and hasattr(builtins, name)) or name in THROUGH_METHODS:
            node.func = calling(CALLED, node.func, getattr(node, "variable", ""))
        return node

    def condition(self, node: ast.expr, statement: Any) -> ast.expr:
        """Notes each part whose truth decides. The last to be noted is then the one that did."""
        if isinstance(node, ast.BoolOp):
            node.values = [self.condition(value, statement) for value in node.values]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self.condition(node.operand, statement)
        elif isinstance(node, ast.Compare) and len(node.ops) == 1:
            place = site(statement, OPERATORS[type(node.ops[0])][0], node.left, node.comparators[0])
            return calling(COMPARED, self.visit(node.left), self.visit(node.comparators[0]), place)
        elif not isinstance(node, ast.Constant):
            place = site(statement, "true", node)
            return calling(TRUTH, self.visit(node), place)
        return node
