"""Puts back what a case changed in the interpreter and in the standard modules."""

import builtins
import gc
import random
import site
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from os import environ
from sys import _getframe
from types import FrameType, ModuleType
from typing import Any

from .class_makers import compile_once
from .file_names import adapt_open
from .missing_imports import REMOVED, MissingImports
from .pauses import Pauses
from .quick_draws import quicken
from .randomness import make_repeatable, reseed, restart
from .scratch import start_noticing_changes
from .terminal_commands import adapt_os, adapt_subprocess

# What beginners import. Loaded once, so that no case pays for it.
PRELOADED = "__future__ collections copy dataclasses enum functools itertools json math re string time typing"
# None of these has a means to change a file, and none that has may be preloaded.
WITHOUT_FILES = frozenset([*PRELOADED.split(), "random"])
# Twice Python's own, so that code which retries a random draw by calling itself is not failed by bad luck.
RECURSION_LIMIT = 2000

real_import = builtins.__import__
loaded = sys.modules
system = sys.__dict__
set_recursion_limit, set_trace, set_profile = sys.setrecursionlimit, sys.settrace, sys.setprofile
enable_collector = gc.enable


class SavedNames:
    """A module's names as they were."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self.original = dict(namespace)
        self.values = list(namespace.values())

    def restore(self) -> None:
        # Lists compare several times faster than dicts, and this runs for every case.
        if list(self.namespace.values()) != self.values:
            put_back(self.namespace, self.original)
            self.values = list(self.namespace.values())


class Interpreter:
    """Remembers each standard module as it was when the submission first imported it."""

    def __init__(self) -> None:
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
        compile_once()
        self.own_modules: Collection[str] = ()
        self.adapters: dict[str, Callable[[Any], None]] = {}
        self.seed = 0
        self.seen = {"builtins"}
        self.uses_random = False
        builtins.__import__ = self.watching_import
        self.namespaces = [SavedNames(builtins.__dict__)]
        self.classes = [(random.Random, dict(vars(random.Random)))]
        self.environment = dict(environ)
        self.finders = list(sys.meta_path)
        self.path = list(sys.path)
        self.system = dict(system)
        self.modules = dict(loaded)

    def adopt(self, own_modules: Collection[str], missing_imports: MissingImports, pauses: Pauses) -> None:
        """Takes on a submission."""
        self.own_modules = own_modules
        self.missing_imports = missing_imports
        self.adapters = {
            "asyncio": pauses.adapt_asyncio,
            "datetime": pauses.adapt_datetime,
            "os": adapt_os,
            "select": pauses.adapt_select,
            "subprocess": adapt_subprocess,
            "threading": pauses.adapt_threading,
        }

    def watching_import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        if self.is_own(globals):
            module = self.import_for_student(_getframe(1), name, globals, fromlist or (), level)
        else:
            module = real_import(name, globals, locals, fromlist, level)
        if level == 0 and name not in self.seen:
            if name not in WITHOUT_FILES and name not in self.own_modules:
                start_noticing_changes()
            self.adapt(name.partition(".")[0])
            if name == "random" or self.is_own(globals):
                self.watch(name)
        return module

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
        if name in self.adapters and name not in self.own_modules and is_ready(loaded.get(name)):
            self.adapters.pop(name)(loaded[name])

    def is_own(self, importer: Any) -> bool:
        # A call of `__import__` names no importer.
        own = self.own_modules
        return importer.get("__name__") in own if type(importer) is dict else bool(own)

    def watch(self, name: str) -> None:
        module = loaded.get(name)
        if module is None or not is_ready(module) or name in self.own_modules or name in self.seen:
            return
        self.seen.add(name)
        self.modules[name] = module
        if name != "sys":
            self.namespaces.append(SavedNames(vars(module)))
        if name == "random":
            self.uses_random = True
            restart(self.seed)

    def restore(self, seed: int, is_judged: bool) -> None:
        for saved in self.namespaces:
            saved.restore()
        if "gc" in self.seen:
            enable_collector()
        if "os" in self.seen and environ != self.environment:
            environ.clear()
            environ.update(self.environment)
        if "logging" in loaded:
            restore_logging(loaded["logging"])
        self.seed = seed
        if self.uses_random:
            self.restore_classes()
            restart(seed)
            if is_judged:
                quicken()

    def reseed(self) -> None:
        """After loading, so that a `random.seed(42)` at the top of a file does not fix every case."""
        if self.uses_random:
            reseed(self.seed)

    def restore_system(self, finder: Any, streams: dict[str, Any]) -> None:
        self.system.update(streams)
        put_back(system, self.system)
        system["meta_path"][:] = [finder, *self.finders]
        set_trace(None)
        set_profile(None)
        set_recursion_limit(RECURSION_LIMIT)
        system["path"][:] = self.path
        if "sys" in self.seen:
            loaded.update(self.modules)

    def restore_classes(self) -> None:
        for kind, original in self.classes:
            if vars(kind) != original:
                for name in vars(kind).keys() - original.keys():
                    delattr(kind, name)
                for name, value in original.items():
                    if vars(kind).get(name) is not value:
                        setattr(kind, name, value)


def is_ready(module: Any) -> bool:
    return type(module) is ModuleType and not getattr(module.__spec__, "_initializing", False)


def restore_logging(logging: Any) -> None:
    """Or else handlers would pile up, and `basicConfig` would keep the streams of the first case."""
    with suppress(Exception):
        logging.root.handlers.clear()
        logging.root.manager.loggerDict.clear()
        logging.root.setLevel(logging.WARNING)
        logging.disable(logging.NOTSET)


def put_back(namespace: dict[str, Any], original: dict[str, Any]) -> None:
    for name in namespace.keys() - original.keys():
        # Importing a submodule adds it to its package, once and for good.
        if type(namespace[name]) is ModuleType and "__path__" in original:
            original[name] = namespace[name]
        else:
            del namespace[name]
    namespace.update(original)
