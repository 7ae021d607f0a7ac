"""Puts back what a case changed in the interpreter and in the standard modules."""

import builtins
import gc
import random
import site
import sys
from collections.abc import Collection
from contextlib import suppress
from os import environ
from types import ModuleType
from typing import Any

from .randomness import make_repeatable, reseed, restart
from .scratch import notice_changes
from .stand_ins import OPTIONAL, stand_in_for

# What beginners import. Loaded once, so that no case pays for it.
PRELOADED = "__future__ collections copy dataclasses enum functools itertools json math re string time typing"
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
        make_repeatable()
        sys.addaudithook(notice_changes)
        self.own_modules: Collection[str] = ()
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

    def watching_import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        try:
            module = real_import(name, globals, locals, fromlist, level)
        except ImportError:
            package = name.partition(".")[0]
            if level or package not in OPTIONAL or package in self.own_modules or not self.is_own(globals):
                raise
            stand_in_for(name)
            module = real_import(name, globals, locals, fromlist, level)
        if level == 0 and name not in self.seen:
            if name == "random" or self.is_own(globals):
                self.watch(name)
        return module

    def is_own(self, importer: Any) -> bool:
        return type(importer) is not dict or importer.get("__name__") in self.own_modules

    def watch(self, name: str) -> None:
        module = loaded.get(name)
        if type(module) is not ModuleType or name in self.own_modules or name in self.seen:
            return
        if getattr(module.__spec__, "_initializing", False):
            return
        self.seen.add(name)
        self.modules[name] = module
        if name != "sys":
            self.namespaces.append(SavedNames(vars(module)))
        if name == "random":
            self.uses_random = True
            restart(self.seed)

    def restore(self, seed: int) -> None:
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
