"""Sees each call that a test makes into the student's code, and each run of their program."""

import builtins
import sys
from collections.abc import Callable, Collection
from enum import Enum
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from ..core.values import type_name
from ..watch.variables import written

# A test that makes more calls than this pays nothing for the rest.
MOST_CALLS = 1000
MOST_SHOWN = 12
MOST_ITEMS = 30
MOST_CHARACTERS = 300
PLAIN_MODULES = ("datetime", "decimal", "fractions", "pathlib", "pathlib._local")
METHODS_OF_BUILT_INS: dict[Any, str] = {str: "__str__", repr: "__repr__", len: "__len__", next: "__next__"}

built_ins = builtins.__dict__


class Call:
    """`name` is as a section's `covers` has it, or for a program its path."""

    def __init__(self, name: str, source: str, is_program: bool = False) -> None:
        self.name, self.source, self.is_program = name, source, is_program
        self.is_on_object = False
        self.is_named = False
        # Among all the steps of its test.
        self.index = -1
        self.variable = self.printed = ""
        self.typed: list[str] = []
        self.value: Any = None
        self.error: BaseException | None = None
        self.has_run_dry = False

    def answer(self) -> dict[str, Any]:
        source = f"{self.variable} = {self.source}" if self.is_named else self.source
        typed = [line[:MOST_CHARACTERS] for line in self.typed[:MOST_ITEMS]]
        return {"name": self.name, "source": source[:2000], "isProgram": self.is_program, "typed": typed}


class StudentCalls:
    """`around` makes a call, as the driver's limits and watch need it made."""

    def __init__(self, own_files: Collection[str], around: Callable[[Call, Callable[[], Any]], Any]) -> None:
        self.own_files = own_files
        self.around = around
        self.own_modules: set[str] = set()
        # By id, with the object, so that the id stays its own.
        self.variables: dict[int, tuple[str, object]] = {}
        self.is_inside = False
        self.failed_import: Call | None = None
        self.restart()

    def restart(self) -> None:
        self.made: list[Call] = []
        self.count = 0

    def shown(self, last: Call) -> list[Call]:
        """A call, after those that made or used objects."""
        before = self.made[: self.made.index(last)] if last in self.made and last.is_on_object else []
        return [*[call for call in before if call.is_on_object and not call.error][-MOST_SHOWN:], last]

    def is_own_class(self, kind: type) -> bool:
        return vars(kind).get("__module__") in self.own_modules

    def called(self, callee: Any, variable: str) -> Any:
        """What a test calls in place of `callee`."""
        if type(callee) in (type, BuiltinFunctionType) and callee in METHODS_OF_BUILT_INS:
            return partial(self.call_built_in, callee, variable)
        function = callee.__func__ if type(callee) is MethodType else callee
        if type(function) is FunctionType:
            is_own = (
                function.__code__.co_filename in self.own_files or function.__module__ in self.own_modules
            )
        else:
            is_own = isinstance(callee, type) and self.is_own_class(callee)
        if not is_own or self.is_inside:
            return callee
        if self.count < MOST_CALLS:
            return partial(self.call, callee, variable)
        self.made.clear()
        return callee

    def call(self, callee: Any, variable: str, /, *arguments: Any, **keywords: Any) -> Any:
        name = source = callee.__qualname__.rpartition("<locals>.")[2]
        if type(callee) is MethodType and not isinstance(owner := callee.__self__, type):
            name = f"{type_name(type(owner))}.{callee.__name__}"
            source = f"{self.source_of(owner)}.{callee.__name__}"
        given = [*map(self.source_of, arguments), *(f"{k}={self.source_of(v)}" for k, v in keywords.items())]
        call = Call(name, f"{source}({', '.join(given)})")
        call.variable = variable
        call.is_on_object = "." in name or any(id(argument) in self.variables for argument in arguments)
        return self.run_call(call, lambda: callee(*arguments, **keywords))

    def call_built_in(self, function: Any, variable: str, /, *arguments: Any, **keywords: Any) -> Any:
        method = METHODS_OF_BUILT_INS[function]
        action = partial(function, *arguments, **keywords)
        return self.use(method, f"{function.__name__}({{}})", arguments[:1], variable, action)

    def use(
        self, method: str, template: str, operands: tuple[Any, ...], variable: str, action: Callable[[], Any]
    ) -> Any:
        """An operator or a built-in is a call too, where the student's class has a method for it."""
        kind = type(operands[0]) if operands else object
        is_own = self.is_own_class(kind) and type(getattr(kind, method, None)) is FunctionType
        if not is_own or self.is_inside or self.count >= MOST_CALLS:
            return action()
        call = Call(f"{type_name(kind)}.{method}", template.format(*map(self.source_of, operands)))
        call.variable, call.is_on_object = variable, True
        return self.run_call(call, action)

    def run_call(self, call: Call, action: Callable[[], Any]) -> Any:
        value = self.run(call, action)
        if self.is_own_class(type(value)) and id(value) not in self.variables and not isinstance(value, Enum):
            call.is_on_object = call.is_named = True
            call.variable = call.variable or f"{type_name(type(value)).lower()}{len(self.made)}"
            self.variables[id(value)] = (call.variable, value)
        return value

    def run_program(self, path: str, action: Callable[[], Any]) -> Any:
        if self.is_inside:
            return action()
        call = Call(path, " ".join([path, *(sys.argv[1:] if sys.argv[0].endswith(path) else [])]), True)
        try:
            return self.run(call, action)
        finally:
            self.failed_import = call if call.error else None

    def run(self, call: Call, action: Callable[[], Any]) -> Any:
        ask, stdout = built_ins["input"], sys.stdout

        def noting_input(*prompt: Any) -> Any:
            call.has_run_dry = True
            call.typed.append(str(reply := ask(*prompt)))
            call.has_run_dry = False
            return reply

        self.made.append(call)
        self.count += 1
        start = len(text_in(stdout))
        built_ins["input"], self.is_inside = noting_input, True
        try:
            call.value = self.around(call, action)
            return call.value
        except BaseException as error:
            call.error = error
            raise
        finally:
            self.is_inside = False
            call.printed = text_in(stdout)[start:]
            if built_ins["input"] is noting_input:
                built_ins["input"] = ask

    def source_of(self, value: Any) -> str:
        """It runs none of the student's code, which could change what the test finds."""
        return written(value, 4, MOST_ITEMS, self.known_source)

    def known_source(self, value: Any) -> str | None:
        kind = type(value)
        if id(value) in self.variables:
            return self.variables[id(value)][0]
        if kind is str or kind is bytes:
            return repr(value[:MOST_CHARACTERS]) + "…" * (len(value) > MOST_CHARACTERS)
        is_plain = kind in (complex, range) or kind.__module__ in PLAIN_MODULES
        if is_plain or (kind is int and value.bit_length() < 1000):
            return repr(value)
        return value.__name__ if kind in (FunctionType, type) else None


def text_in(stream: Any) -> str:
    try:
        # Through its class, so that a mock does not record the call.
        text = type(stream).getvalue(stream)
    except (AttributeError, ValueError):
        return ""
    return text if type(text) is str else ""
