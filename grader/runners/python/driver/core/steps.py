"""Evaluates the trees that `encode-request.ts` makes of a step's `run`."""

from collections.abc import Callable
from typing import Any

from .errors import Missing, traceback_of
from .values import type_name

LITERAL, NAME, ATTRIBUTE, INDEX, CALL, CALL_WITH_LITERALS, LIST, TUPLE, SET, DICT, METHOD_CALL = range(11)
PYTHON = 11

Node = tuple[Any, ...]


class Scope:
    """A case's own variables, over the module's top-level names."""

    # Both are set only where a case needs more than trees.
    built_ins: dict[str, Any] = {}  # noqa: RUF012
    run_python: Callable[["Scope", dict[str, Any]], Any]

    def __init__(self, module_names: dict[str, Any], provided: dict[str, Any]) -> None:
        self.module_names = module_names
        self.variables = provided

    def look_up(self, name: str) -> Any:
        if name in self.variables:
            return self.variables[name]
        if name in self.built_ins and not callable(self.module_names.get(name)):
            return self.built_ins[name]
        if name in self.module_names:
            return self.module_names[name]
        raise Missing(name, None, self.module_names)

    def names_with(self, name: str) -> dict[str, Any]:
        """Where a function is found, for as long as the code may bind its name to something else."""
        self.look_up(name)
        return self.variables if name in self.variables else self.module_names

    def evaluate(self, node: Node) -> Any:
        kind = node[0]
        # Most steps are `variable.method(literals)`, so that takes one call here instead of four.
        if kind == METHOD_CALL:
            _, variable, name, arguments = node
            method = getattr(self.variables[variable], name, None) if variable in self.variables else None
            if method is None:
                method = self.evaluate((ATTRIBUTE, (NAME, variable), name))
            return method(*arguments)
        if kind == CALL_WITH_LITERALS:
            return self.evaluate(node[1])(*node[2])
        if kind == NAME:
            return self.look_up(node[1])
        if kind == ATTRIBUTE:
            owner = self.evaluate(node[1])
            try:
                return getattr(owner, node[2])
            except AttributeError as error:
                # With a deeper frame, it is the student's own property that failed.
                if traceback_of(error).tb_next is not None:
                    raise
                raise missing_attribute(owner, node[2]) from None
        if kind == LITERAL:
            return node[1]
        if kind == CALL:
            return self.evaluate(node[1])(*[self.evaluate(argument) for argument in node[2]])
        if kind == INDEX:
            return self.evaluate(node[1])[self.evaluate(node[2])]
        if kind == PYTHON:
            return self.run_python(self, node[1])
        if kind == DICT:
            return {self.evaluate(key): self.evaluate(value) for key, value in node[1]}
        items = [self.evaluate(item) for item in node[1]]
        return items if kind == LIST else tuple(items) if kind == TUPLE else set(items)

    def assign(self, target: Node, value: Any) -> None:
        kind = target[0]
        if kind == NAME:
            self.variables[target[1]] = value
        elif kind == ATTRIBUTE:
            setattr(self.evaluate(target[1]), target[2], value)
        elif kind == INDEX:
            self.evaluate(target[1])[self.evaluate(target[2])] = value
        else:
            for part, item in zip(target[1], unpacked(value, len(target[1])), strict=True):
                self.assign(part, item)


def unpacked(value: Any, count: int) -> list[Any]:
    try:
        iterator = iter(value)
    except TypeError:
        raise TypeError(f"cannot unpack non-iterable {type_name(type(value))} object") from None
    items = [item for _, item in zip(range(count + 1), iterator, strict=False)]
    if len(items) > count:
        raise ValueError(f"too many values to unpack (expected {count})")
    if len(items) < count:
        raise ValueError(f"not enough values to unpack (expected {count}, got {len(items)})")
    return items


def missing_attribute(owner: Any, name: str) -> Missing:
    if issubclass(type(owner), type):
        return Missing(name, type_name(owner), list(type.__dir__(owner)))
    return Missing(name, type_name(type(owner)), list(object.__dir__(owner)))
