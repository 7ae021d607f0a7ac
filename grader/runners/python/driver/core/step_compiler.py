"""Compiles a step, so that it leaves its value in a variable and its asserts say what they saw."""

import sys
from contextlib import suppress
from functools import cache
from types import CodeType
from typing import Any

FILE = "<step>"
VALUE = "__value__"
NOTES = "__notes__"
FAILED = "__failed__"


@cache
def compile_step(source: str) -> CodeType:
    # Most steps are one expression or assignment, and need no look at their tree.
    if "\n" not in source and ";" not in source:
        with suppress(SyntaxError):
            return compile(f"{VALUE} = {source}", FILE, "exec", dont_inherit=True, optimize=0)
    return compile_tree(parse(source))


def problem_in(source: str) -> list[Any] | None:
    """What is wrong with a step, its line and its column."""
    try:
        tree = parse(source)
        check_imports(tree)
        compile_tree(tree)
    except SyntaxError as error:
        return [error.msg, error.lineno or 1, error.offset or 1]
    except (ValueError, RecursionError, MemoryError) as error:
        return [str(error) or "it is nested too deeply", 1, 1]


def parse(source: str) -> Any:
    import ast

    return ast.parse(source, FILE)


def refuse(message: str, node: Any) -> SyntaxError:
    return SyntaxError(message, (FILE, node.lineno, node.col_offset + 1, None))


def check_imports(tree: Any) -> None:
    import ast
    from importlib.util import find_spec

    for node in tree.body:
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom) and not node.level:
            names = [node.module or ""]
        for name in (name.partition(".")[0] for name in names):
            if name not in sys.stdlib_module_names and name not in sys.modules and not find_spec(name):
                raise refuse(f"{name} is not in the standard library, provided or handed in", node)


def compile_tree(tree: Any) -> CodeType:
    import ast

    class Asserts(ast.NodeTransformer):
        def visit_Assert(self, node: Any) -> Any:
            return explaining(node)

    value = ast.Name(VALUE, ast.Store())
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body[-1] = ast.copy_location(ast.Assign([value], last.value), last)
    elif isinstance(last, ast.Assign):
        last.targets.append(value)
    tree = ast.fix_missing_locations(Asserts().visit(tree))
    return compile(tree, FILE, "exec", dont_inherit=True, optimize=0)


def explaining(node: Any) -> list[Any]:
    """An assert as statements that note the value of each operand, and show them if it fails."""
    import ast
    from copy import deepcopy

    if isinstance(node.test, ast.Tuple):
        raise refuse("a tuple is always true, so this assert checks nothing", node)

    def replaced(make: Any) -> Any:
        test = deepcopy(node.test)
        parts = operands(test)

        class Operands(ast.NodeTransformer):
            def visit(self, node: Any) -> Any:
                return make(parts.index(node), node) if node in parts else self.generic_visit(node)

        return Operands().visit(test)

    notes = ast.Name(NOTES, ast.Load())
    note = ast.Attribute(notes, "setdefault", ast.Load())
    noting = replaced(lambda index, part: ast.Call(note, [ast.Constant(index), part], []))
    template = ast.unparse(replaced(lambda index, _: ast.Name(f"\0{index}\0", ast.Load())))
    sources = ast.Tuple([ast.Constant(ast.unparse(part)) for part in operands(node.test)], ast.Load())
    facts = [ast.Constant(ast.unparse(node.test)), ast.Constant(template), sources]
    failed = ast.Call(ast.Name(FAILED, ast.Load()), [*facts, notes, node.msg or ast.Constant("")], [])
    statements = [
        ast.Assign([ast.Name(NOTES, ast.Store())], ast.Dict([], [])),
        ast.If(ast.UnaryOp(ast.Not(), noting), [ast.Raise(failed)], []),
    ]
    return [ast.copy_location(statement, node) for statement in statements]


def operands(test: Any) -> list[Any]:
    """The parts of a test whose values tell why it is false."""
    import ast

    if isinstance(test, ast.BoolOp):
        return [part for value in test.values for part in operands(value)]
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return operands(test.operand)
    if isinstance(test, ast.Compare):
        return [side for side in (test.left, *test.comparators) if not isinstance(side, ast.Constant)]
    if isinstance(test, ast.Call) and isinstance(test.func, ast.Name) and test.func.id == "isinstance":
        return [part for part in test.args[:1] if not isinstance(part, ast.Starred)]
    if isinstance(test, ast.Call) and isinstance(test.func, ast.Attribute):
        return [part for part in (test.func.value, *test.args) if isinstance(part, ast.Call)] or [test]
    return [test]
