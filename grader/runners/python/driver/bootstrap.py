"""Turns the driver's sources into modules, with no files and out of the student's way."""

import builtins
import sys
from types import ModuleType


def install(sources: dict[str, str]) -> dict[str, ModuleType]:
    """Runs each source, by path and in order. The modules do not stay in sys.modules."""
    # A copy of their own, so that a student who patches `builtins` does not patch the driver.
    own_builtins = dict(vars(builtins))
    modules: dict[str, ModuleType] = {}
    for path, source in sources.items():
        name = "shipshape." + path.removesuffix(".py").replace("/", ".")
        package = name
        while package := package.rpartition(".")[0]:
            sys.modules.setdefault(package, ModuleType(package))
        module = modules[path] = sys.modules[name] = ModuleType(name)
        vars(module).update(__builtins__=own_builtins, __package__=name.rpartition(".")[0])
        exec(compile(source, f"<{path}>", "exec"), vars(module))
    for name in [name for name in sys.modules if name.partition(".")[0] == "shipshape"]:
        del sys.modules[name]
    return modules
