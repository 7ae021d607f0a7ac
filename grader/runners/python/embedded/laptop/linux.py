"""Makes the embedded Python answer as one on 64-bit Linux does. It runs once, before the driver is made."""

import os
import re
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn
from zipimport import zipimporter

from .error_numbers import renumber_errors
from .threads import take_turns, work_at_once
from .time_zones import list_zones, serve_zones
from .wide_numbers import keep_native_maxsize, widen_numbers

# What is done to a standard module as it is imported.
ADAPTERS: dict[str, Callable[[Any], None]] = {
    "compression._common._streams": keep_native_maxsize,
    "concurrent.futures.thread": work_at_once,
    "threading": take_turns,
    "zoneinfo._common": serve_zones,
    "zoneinfo._tzpath": list_zones,
}
HOURS = {"k": "H", "l": "I"}
DIRECTIVE = re.compile(r"%([-_0^#]?)([EO]?.?)", re.DOTALL)

real_strftime = time.strftime
run_module: Any = zipimporter.exec_module


def run_and_adapt(loader: zipimporter, module: ModuleType) -> None:
    run_module(loader, module)
    if adapt := ADAPTERS.get(module.__name__):
        adapt(module)


def strftime(template: str, *moment: Any) -> str:
    """This C library makes nothing of a whole template that has one directive which it does not know."""

    def expand(found: re.Match[str]) -> str:
        flag, letter = found.groups()
        if letter in HOURS:
            return real_strftime(f"%{flag if flag == '-' else '_'}{HOURS[letter]}", *moment)
        if letter == "P":
            return real_strftime("%p", *moment).lower()
        text = real_strftime(f"%{flag.strip('^#')}{letter}", *moment) if letter else ""
        return (text.upper() if flag == "^" else text) or ("" if letter == "Z" else found[0])

    return DIRECTIVE.sub(expand, template)


def refuse_process(*arguments: object) -> NoReturn:
    raise PermissionError(1, "Operation not permitted")


def idle_function(name: str) -> Callable[..., None]:
    if name.startswith("_"):
        raise AttributeError(name)
    return lambda *arguments: None


def provide(name: str, **members: Any) -> None:
    module = __import__(name) if name in sys.builtin_module_names else ModuleType(name)
    sys.modules.setdefault(name, module).__dict__.update(members)


def pass_for_linux() -> None:
    """Code that asks which system it is on knows three answers."""
    library = f"_sysconfigdata__{sys.platform}_{sys.implementation._multiarch}"
    os.environ["_PYTHON_SYSCONFIGDATA_NAME"] = library
    sys.__dict__["platform"] = "linux"
    machine = os.uname_result(("Linux", "localhost", "6", "#1", "x86_64"))
    os.uname = staticmethod(lambda: machine)
    provide("_posixsubprocess", fork_exec=refuse_process)


def act_as_laptop() -> None:
    renumber_errors()
    widen_numbers()
    pass_for_linux()
    time.strftime = staticmethod(strftime)
    # An alarm only ever guards against a hang, as the limits do.
    provide("_signal", alarm=lambda seconds, /: 0, setitimer=lambda *timer: (0.0, 0.0), ITIMER_REAL=0)
    # Imported to let the arrow keys work in `input`.
    provide("readline", backend="readline", __getattr__=idle_function)
    zipimporter.exec_module = run_and_adapt  # pyright: ignore[reportAttributeAccessIssue]
    for name in ADAPTERS.keys() & sys.modules.keys():
        ADAPTERS[name](sys.modules[name])


act_as_laptop()
