"""Runs the steps of a case, each from its source."""

import builtins
import re
from collections import ChainMap
from collections.abc import Collection
from typing import Any

from .errors import MOST_CHARACTERS, Described, Missing, describe, message_of, traceback_of
from .modules import Modules
from .scratch import Scratch
from .step_compiler import FAILED, FILE, VALUE, compile_step, problem_in
from .stops import Stopped
from .streams import Streams
from .values import type_name

MODULE = "__case__"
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


class Steps:
    """Holds a case's own variables, over the top-level names of the student's module."""

    def __init__(
        self, modules: Modules, streams: Streams, scratch: Scratch, own_files: Collection[str]
    ) -> None:
        self.modules = modules
        self.streams = streams
        self.scratch = scratch
        self.own_files = own_files
        self.end_case()

    def end_case(self) -> None:
        """Python is then as it was before any student's code ran."""
        self.built_ins = vars(builtins).copy()
        self.names = Names()
        self.variables: dict[str, Any] = {}

    def begin_case(self, module_names: dict[str, Any], provided: dict[str, Any]) -> None:
        self.names.module_names = module_names
        self.names.update({"__import__": builtins.__import__, FAILED: CheckFailed})
        # A module's, so that what the case's code imports is seen.
        self.variables = vars(self.modules.run(MODULE, FILE, EMPTY))
        del self.variables["__doc__"]
        self.variables.update(provided, __builtins__=self.names)

    def names_with(self, name: str) -> dict[str, Any]:
        """Where a name is found, for as long as the code may bind it to something else."""
        for names in (self.variables, self.names.module_names):
            if name in names:
                return names
        raise Missing(name, None, self.names.module_names)

    def run(self, step: tuple[str, dict[str, Any] | None]) -> Any:
        """Takes a statement's source and its `StepSetting`."""
        source, setting = step
        if setting is None:
            return self.evaluate(source, self.variables)
        if setting.get("checkOnly"):
            return problem_in(source)
        if "ownNames" in setting:
            self.names.update(self.built_ins)
            for name in (*setting["ownNames"], "__doc__"):
                self.names.pop(name, None)
        self.scratch.add(setting.get("files", {}))
        keyboard = self.streams.keyboard
        keyboard.type(setting.get("stdin"))
        try:
            return self.evaluate(source, self.scope_with(setting.get("mayBeOwn", ())))
        except (Stopped, MemoryError, Missing, Described):
            raise
        except BaseException as error:
            if setting.get("mayExit" if isinstance(error, SystemExit) else "wantsMessage"):
                raise Described(describe(error, self.own_files, message=text_of(error))) from None
            raise
        finally:
            keyboard.type(None)

    def scope_with(self, names: Collection[str]) -> Any:
        """Puts the student's functions of these names ahead of Python's."""
        module_names = self.names.module_names
        own = {name: module_names[name] for name in names if callable(module_names.get(name))}
        return ChainMap(self.variables, own) if own else self.variables

    def evaluate(self, source: str, scope: Any) -> Any:
        try:
            exec(compile_step(source), self.variables, scope)
        except CheckFailed as error:
            raise Described(describe(error, self.own_files, check=error.check)) from None
        except (NameError, AttributeError, ImportError) as error:
            missing = missing_in(FILE, error, self.names.module_names)
            if missing is None:
                raise
            raise missing from None
        return self.variables.pop(VALUE, None)


def text_of(error: BaseException) -> str:
    """What `str` makes of an exception, which a student's own class may decide."""
    try:
        return str.__str__(str(error))[:MOST_CHARACTERS]
    except Exception:
        return message_of(error)


def missing_in(file: str, error: Any, module_names: dict[str, Any]) -> Missing | None:
    """The name or attribute that the code of `file` itself asked for in vain, if that is what went wrong."""
    traceback = traceback_of(error)
    while traceback.tb_next is not None:
        traceback = traceback.tb_next
    name = error.name
    if traceback.tb_frame.f_code.co_filename != file or type(name) is not str:
        return None
    if isinstance(error, ImportError):
        wanted = re.match(r"cannot import name '(\w+)'", message_of(error))
        is_own = name == module_names.get("__name__")
        return Missing(wanted[1], None, module_names) if wanted and is_own else None
    if isinstance(error, NameError):
        return Missing(name, None, module_names)
    if getattr(error.obj, "__dict__", None) is module_names:
        return Missing(name, None, module_names)
    return missing_attribute(error.obj, name) if "has no attribute" in message_of(error) else None


def missing_attribute(owner: Any, name: str) -> Missing:
    if issubclass(type(owner), type):
        return Missing(name, type_name(owner), list(type.__dir__(owner)))
    return Missing(name, type_name(type(owner)), list(object.__dir__(owner)))
