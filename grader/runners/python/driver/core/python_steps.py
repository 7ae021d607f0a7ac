"""Runs the steps that need more than a tree: any Python, typed input, files, or a full message."""

import builtins
import re
from collections.abc import Collection
from typing import Any

from .errors import MOST_CHARACTERS, Described, Missing, describe, message_of, traceback_of
from .modules import Modules
from .scratch import Scratch
from .step_compiler import FAILED, FILE, VALUE, code_of, compile_ahead
from .steps import Scope, missing_attribute
from .stops import Stopped
from .streams import Streams
from .values import type_name

MODULE = "__case__"
# As they were before any student's code ran.
BUILT_INS = dict(vars(builtins))
EMPTY = compile("", FILE, "exec")
MOST_SHOWN = 300


class Names(dict[str, Any]):
    """Python's built-ins, and behind them the top-level names of the student's module."""

    module_names: dict[str, Any]

    def __missing__(self, name: str) -> Any:
        return self.module_names[name]


class CheckFailed(AssertionError):
    """An assert of the case itself is false."""

    def __init__(
        self, source: str, template: str, operands: tuple[str, ...], notes: dict[int, Any], message: Any
    ) -> None:
        super().__init__(message)
        pieces = template.split("\0")
        # An operand that was never reached stays as it was written.
        pieces[1::2] = [shown(notes[i]) if i in notes else operands[i] for i in map(int, pieces[1::2])]
        self.check = (source[:MOST_CHARACTERS], "".join(pieces)[:MOST_CHARACTERS])


def shown(value: Any) -> str:
    try:
        text = str.__str__(repr(value))
    except Exception:
        return f"<{type_name(type(value))} object>"
    # An address would make two runs differ.
    text = re.sub(r"<(?:\w+\.)*([^<>]*?) at 0x[\da-f]+>", r"<\1>", text[: 10 * MOST_SHOWN])
    return text if len(text) <= MOST_SHOWN else f"{text[:MOST_SHOWN]}…"


class PythonSteps:
    """`step` is a statement with its `StepSetting`, as `encode-request.ts` makes it."""

    def __init__(
        self, modules: Modules, streams: Streams, scratch: Scratch, own_files: Collection[str]
    ) -> None:
        self.modules = modules
        self.streams = streams
        self.scratch = scratch
        self.own_files = own_files

    def run(self, scope: Scope, step: dict[str, Any]) -> Any:
        if step.get("compileOnly"):
            return compile_ahead(step["source"])
        if "ownNames" in step:
            scope.built_ins = dict(BUILT_INS)
            for name in step["ownNames"]:
                scope.built_ins.pop(name, None)
        self.scratch.add(step.get("files", {}))
        keyboard = self.streams.keyboard
        keyboard.type(step.get("stdin"))
        try:
            return self.evaluate(scope, step)
        except CheckFailed as error:
            raise Described(describe(error, self.own_files, check=error.check)) from None
        except (Stopped, MemoryError, Missing):
            raise
        except BaseException as error:
            is_exit = isinstance(error, SystemExit)
            if step.get("mayExit") if is_exit else step.get("wantsMessage"):
                raise Described(describe(error, self.own_files, message=text_of(error))) from None
            raise
        finally:
            keyboard.type(None)

    def evaluate(self, scope: Scope, step: dict[str, Any]) -> Any:
        if "expression" in step:
            value = scope.evaluate(step["expression"])
            if "target" in step:
                scope.assign(step["target"], value)
            return value
        variables = self.namespace_of(scope)
        try:
            exec(code_of(step["source"], step.get("compiled")), variables)
        except (NameError, AttributeError, ImportError) as error:
            missing = missing_in_step(error, scope)
            if missing is None:
                raise
            raise missing from None
        return variables.pop(VALUE, None)

    def namespace_of(self, scope: Scope) -> dict[str, Any]:
        """The case's variables as a module's, so that what its code imports is seen."""
        if "__builtins__" not in scope.variables:
            names = Names(scope.built_ins)
            names.module_names = scope.module_names
            names.update({"__import__": builtins.__import__, FAILED: CheckFailed})
            variables = vars(self.modules.run(MODULE, FILE, EMPTY))
            variables.update(scope.variables, __builtins__=names)
            scope.variables = variables
        return scope.variables


def text_of(error: BaseException) -> str:
    """What `str` makes of an exception, which a student's own class may decide."""
    try:
        return str.__str__(str(error))[:MOST_CHARACTERS]
    except Exception:
        return message_of(error)


def missing_in_step(error: NameError | AttributeError | ImportError, scope: Scope) -> Missing | None:
    """The name or attribute that the step's own code asked for in vain, if that is what went wrong."""
    traceback = traceback_of(error)
    while traceback.tb_next is not None:
        traceback = traceback.tb_next
    name = error.name
    if traceback.tb_frame.f_code.co_filename != FILE or type(name) is not str:
        return None
    if isinstance(error, ImportError):
        wanted = re.match(r"cannot import name '(\w+)'", message_of(error))
        is_own = name == scope.module_names.get("__name__")
        return Missing(wanted[1], None, scope.module_names) if wanted and is_own else None
    if isinstance(error, NameError):
        return Missing(name, None, scope.module_names)
    if getattr(error.obj, "__dict__", None) is scope.module_names:
        return Missing(name, None, scope.module_names)
    return missing_attribute(error.obj, name) if "has no attribute" in message_of(error) else None
