"""Sets Python up for student code, and sees what that code imports."""

import builtins
import site
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from os import environ
from sys import _getframe
from types import FrameType, ModuleType
from typing import Any

from .file_names import adapt_open
from .identities import Identities
from .missing_imports import REMOVED, MissingImports
from .modules import Modules, module_name
from .pauses import Pauses
from .randomness import make_repeatable, reseed, restart
from .shared_state import SharedState
from .terminal_commands import adapt_os, adapt_subprocess

# What beginners import. Loaded once, so that no case pays for it.
PRELOADED = "__future__ collections copy dataclasses enum functools itertools json math re string time typing"
# Twice Python's own, so that code which retries a random draw by calling itself is not failed by bad luck.
RECURSION_LIMIT = 2000

real_import = builtins.__import__
loaded = sys.modules
system = sys.__dict__
set_recursion_limit = sys.setrecursionlimit
essential: set[str] = set()


def set_up() -> None:
    """What is the same for every submission."""
    for name in PRELOADED.split():
        real_import(name)
    site.setquit()
    site.sethelper()
    site.setcopyright()
    # The scratch folder.
    environ.update(HOME=".", USERPROFILE=".")
    # For `getpass.getuser`, as contained code has no account.
    environ.update(LOGNAME="student")
    adapt_open()
    make_repeatable()
    essential.update(loaded)


class Interpreter:
    """Takes this Python over for one submission."""

    def __init__(
        self, files: Mapping[str, bytes], modules: Modules, missing_imports: MissingImports, pauses: Pauses
    ) -> None:
        self.modules = modules
        self.missing_imports = missing_imports
        self.clock = pauses.clock
        self.shared = SharedState(files)
        self.identities = Identities(files, self.shared.touch)
        self.adapters: dict[str, Callable[[Any], None]] = {
            "asyncio": pauses.adapt_asyncio,
            "datetime": self.clock.adapt_datetime,
            "os": adapt_os,
            "select": pauses.adapt_select,
            "subprocess": adapt_subprocess,
            "threading": pauses.adapt_threading,
        }
        self.seed = 0
        # A student's queue.py must be found, though a package has imported Python's own.
        # But no file of theirs takes the place of a package, or of a runner of tests.
        replaceable = sys.stdlib_module_names - essential - {"doctest", "unittest"}
        for name in modules.paths.keys() & loaded.keys() & replaceable:
            del loaded[name]
        self.known = set(loaded)
        self.arguments = list(sys.argv)
        builtins.__import__ = self.watching_import

    def begin_case(self, seed: int) -> None:
        self.seed = seed
        restart(seed)
        self.clock.restart(seed)
        self.identities.restart(seed)
        self.shared.begin_case()
        set_recursion_limit(RECURSION_LIMIT)

    def reseed(self) -> None:
        """After loading, so that a `random.seed(42)` at the top of a file does not fix every case."""
        reseed(self.seed)

    def connect(self, streams: dict[str, Any]) -> None:
        """Puts the case's streams in place, and the submission's modules within reach."""
        system.update(streams, argv=list(self.arguments))
        if self.modules not in system["meta_path"]:
            system["meta_path"].insert(0, self.modules)

    def newly_loaded(self) -> list[str]:
        """The modules that cases have brought in."""
        names = [name for name in list(loaded) if type(name) is str and name not in self.known]
        # A program runs under the name `__main__`.
        return [*names, *map(module_name, self.modules.compiled)]

    def preload(self, names: Iterable[str]) -> bool:
        """Before any case, when the submission's own modules are out of reach. Whether any name was new."""
        names = [name for name in names if name not in self.known and name not in self.modules.paths]
        before = set(loaded)
        for name in names:
            with suppress(Exception):
                self.watching_import(name, {"__name__": __name__})
        # A student's calendar.py must still be found where a standard module has imported Python's own.
        for name in self.modules.paths.keys() & loaded.keys() - before:
            del loaded[name]
        self.known.update(names, loaded)
        return bool(names)

    def watching_import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if not self.is_own(globals):
            module = real_import(name, globals, locals, fromlist, level)
        elif level or name in self.modules.paths:
            module = self.import_for_student(_getframe(1), name, globals, fromlist or (), level)
        else:
            module = self.import_unseen(_getframe(1), name, globals, fromlist or ())
        if level == 0:
            self.adapt(name.partition(".")[0])
            if name in loaded and name not in self.modules.fresh and self.is_own(globals):
                self.shared.note_import(name, _getframe(1).f_code.co_filename in self.modules.files)
        return module

    def import_unseen(self, frame: FrameType, name: str, globals: Any, members: Any) -> Any:
        """Only the first case to import a standard module runs it, so that must move no clock or count."""
        if name in loaded:
            return self.import_for_student(frame, name, globals, members, 0)
        clock, identities = self.clock, self.identities
        work, readings, count = clock.work(), clock.readings, identities.count
        try:
            return self.import_for_student(frame, name, globals, members, 0)
        finally:
            clock.work_before += clock.work() - work
            clock.readings, identities.count = readings, count

    def import_for_student(self, frame: FrameType, name: str, globals: Any, members: Any, level: int) -> Any:
        package = name.partition(".")[0]
        missing = self.missing_imports
        if missing.is_known(frame, name) or (package in REMOVED and not (level or missing.has_own(package))):
            if stand_in := missing.stand_in(frame, name, members):
                return stand_in
        try:
            module = real_import(name, globals, None, members, level)
        except MemoryError:
            raise
        except Exception as error:
            if missing.is_outside(error) and (stand_in := missing.stand_in(frame, name, members)):
                return stand_in
            raise
        for member in members:
            if member != "*" and not hasattr(module, member):
                return missing.stand_in(frame, name, members, module) or module
        return module

    def adapt(self, name: str) -> None:
        """Changes a standard module so that its pauses and screen clearing cost nothing."""
        if name in self.adapters and name not in self.modules.fresh and is_ready(loaded.get(name)):
            self.adapters.pop(name)(loaded[name])

    def is_own(self, importer: Any) -> bool:
        own = self.modules.fresh
        name = importer.get("__name__") if type(importer) is dict else None
        # A call of `__import__` or `exec` may name no importer.
        return bool(own) if name is None else name in own


def is_ready(module: Any) -> bool:
    return type(module) is ModuleType and not getattr(module.__spec__, "_initializing", False)
