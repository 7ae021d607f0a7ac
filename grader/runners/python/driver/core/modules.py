"""Imports a submission's modules from memory. Each is compiled once and run again for every case."""

import builtins
import re
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

CODING_LINE = re.compile(rb"(.*\n)?[ \t\f]*#.*?coding[:=]")

loaded = sys.modules


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


class Modules:
    """A finder and loader. Preloaded standard modules never reach it, so a stray random.py does no harm."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = files
        self.compiled: dict[str, CodeType] = {}
        self.edited: Callable[[str], CodeType | None] | None = None
        self.paths: dict[str, str | None] = {}
        self.fresh: dict[str, ModuleType] = {}
        self.displaced: dict[str, ModuleType] = {}
        for path in sorted(files, key=lambda path: path.endswith("/__init__.py")):
            if path.endswith(".py"):
                self.paths[module_name(path)] = path
        self.packages = {
            ".".join(parts[:end])
            for parts in (path.split("/") for path in files if path.endswith(".py"))
            for end in range(1, len(parts))
        }

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        origin = self.paths.get(name)
        # As in Python itself, a folder with no __init__.py gives way to a module of the same name.
        if origin is None and (name not in self.packages or name in sys.stdlib_module_names):
            return None
        is_package = origin is None or origin.endswith("/__init__.py")
        return ModuleSpec(name, self, origin=origin, is_package=is_package)  # pyright: ignore

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self.fresh[module.__name__] = module
        path = self.paths.get(module.__name__)
        if path is not None:
            execute(self.code_of(path), module, path)

    def code_of(self, path: str) -> CodeType:
        if self.edited and (code := self.edited(path)):
            return code
        if path not in self.compiled:
            self.compiled[path] = compile_source(self.files[path], path)
        return self.compiled[path]

    def load(self, path: str) -> ModuleType:
        """The module at a path, run if this case has not run it yet."""
        name = module_name(path)
        if name in self.fresh:
            return self.fresh[name]
        if "/" in path and path.count(".") == 1 and self.paths.get(name) == path:
            return import_module(name)
        return self.run(name, path, self.code_of(path))

    def run(self, name: str, path: str, code: CodeType) -> ModuleType:
        """Runs code as a top-level module, which is several times quicker than `import`."""
        if name in loaded:
            self.displaced[name] = loaded[name]
        module = self.fresh[name] = loaded[name] = ModuleType(name)
        execute(code, module, path)
        return module

    def forget(self) -> None:
        for name in self.fresh:
            loaded.pop(name, None)
        self.fresh.clear()
        loaded.update(self.displaced)
        self.displaced.clear()


def execute(code: CodeType, module: ModuleType, path: str) -> None:
    names = module.__dict__
    # With a folder part, so that `dirname(__file__)` works, but not one that differs from run to run.
    names["__file__"] = f"./{path}"
    # Left to itself, `exec` would hand over the driver's private copy of the built-ins.
    names["__builtins__"] = builtins.__dict__
    exec(code, names)


def compile_source(source: bytes | str, path: str, flags: int = 0) -> CodeType:
    """Asserts stay on whatever the flags. Versions of Python differ over odd bytes; here they must not."""
    if isinstance(source, bytes) and not source.isascii() and not CODING_LINE.match(source):
        source = source.decode("utf-8", "replace").encode()
    if isinstance(source, bytes) and b"\0" in source:
        line = source.count(b"\n", 0, source.index(b"\0")) + 1
        raise SyntaxError("source code cannot contain null bytes", (path, line, 1, None))
    return compile(source, path, "exec", flags, dont_inherit=True, optimize=0)
