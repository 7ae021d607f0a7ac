"""Gives each case its modules. It runs them again, unless that would give just what is there already."""

from typing import Any, NamedTuple

from .fingerprint import Fingerprint, fingerprint_of
from .interpreter import Interpreter
from .modules import Modules
from .scratch import Scratch
from .steps import Scope

# Through these, a module can neither see nor change anything that differs from one case to the next.
SELF_CONTAINED = frozenset(
    "__future__ builtins collections collections.abc copy dataclasses enum functools itertools math "
    "operator random re string typing".split()
)
# Code that keeps state is not looked at again and again.
MOST_MISSES = 3


class Loaded(NamedTuple):
    """A file and its imports, as they were before any step."""

    file: str
    names: dict[str, Any]
    provided: dict[str, Any]
    module_count: int
    fingerprint: Fingerprint


class Loader:
    """`imports` are the names that cases take from provided files."""

    def __init__(self, modules: Modules, interpreter: Interpreter, imports: dict[str, list[str]]) -> None:
        self.modules = modules
        self.interpreter = interpreter
        self.imports = imports
        self.kept: Loaded | None = None
        self.misses = 0

    def prepare(self, file: str | None) -> bool:
        """Forgets the modules, unless they can serve a case of this file. True if they stay."""
        kept, self.kept = self.kept, None
        if kept and kept.file == file and not self.modules.edited:
            is_whole = len(self.modules.fresh) == kept.module_count
            if is_whole and self.interpreter.seen <= SELF_CONTAINED and kept.fingerprint.is_unchanged():
                self.kept = kept
                return True
            self.misses += 1
        self.modules.forget()
        return False

    def load(self, file: str) -> Scope:
        """Raises whatever the modules raise."""
        if self.kept:
            return Scope(self.kept.names, dict(self.kept.provided))
        modules, interpreter = self.modules, self.interpreter
        may_keep = self.misses < MOST_MISSES and not modules.edited
        draws = interpreter.random_state() if may_keep else None
        provided = {
            name: getattr(modules.load(path), name) for path, names in self.imports.items() for name in names
        }
        names = vars(modules.load(file))
        if may_keep:
            is_traceless = interpreter.random_state() == draws and interpreter.is_untouched()
            is_pure = is_traceless and interpreter.seen <= SELF_CONTAINED and not Scratch.is_changed
            if fingerprint := is_pure and fingerprint_of(modules.fresh.values()):
                self.kept = Loaded(file, names, dict(provided), len(modules.fresh), fingerprint)
            else:
                self.misses += 1
        return Scope(names, provided)

    def never_keep(self) -> None:
        """For modules that print as they run, or whose objects act when they are dropped."""
        self.kept, self.misses = None, MOST_MISSES
