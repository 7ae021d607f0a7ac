"""Finds the ways out of a block of the student's code."""

import _ast as ast
from typing import Any


def last_of(block: list[Any]) -> Any:
    """Its last statement that does anything."""
    return next((one for one in block[::-1] if not (must_lead(one) or isinstance(one, ast.Pass))), block[-1])


def add_returns(block: list[Any]) -> None:
    """Ends each way out of a function that has no `return` with one, on the line of its last statement."""
    last = last_of(block)
    if isinstance(last, ast.If) and last.orelse:
        add_returns(last.body)
        add_returns(last.orelse)
    elif not isinstance(last, ast.Return):
        added: Any = ast.Return(None, lineno=last.lineno, col_offset=0)
        added.is_added = True
        block.append(added)


def sure_return(block: list[Any]) -> Any:
    """The last `return` of a block, if every way through it returns."""
    last = last_of(block)
    if any(map(may_continue, block)):
        return None
    if isinstance(last, ast.If):
        return last.orelse and sure_return(last.body) and sure_return(last.orelse)
    return last if isinstance(last, ast.Return) else None


def may_continue(node: Any) -> bool:
    inner = [] if isinstance(node, (ast.For, ast.While)) else ["body", "orelse", "handlers", "cases"]
    return isinstance(node, ast.Continue) or any(
        may_continue(one) for field in inner for one in getattr(node, field, ())
    )


def must_lead(statement: Any) -> bool:
    """A docstring or an import from `__future__`."""
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
