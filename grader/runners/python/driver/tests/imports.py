"""While tests run, Python finds files by its own rules. What it finds in the scratch folder comes here."""

import os
import sys
from collections.abc import Callable, Collection, Mapping
from importlib.machinery import SourceFileLoader
from io import FileIO
from types import CodeType, ModuleType
from typing import Any

from ..core.modules import Modules, module_name
from .student_calls import StudentCalls
from .test_code import compile_test

# The runner's own frames, where an edit's calls get only a little depth.
RUNNER_DEPTH = 100


class Imports:
    """`on_error` gets what left a file of the tests as it was imported."""

    def __init__(
        self,
        modules: Modules,
        calls: StudentCalls,
        tests: Mapping[str, bytes],
        on_error: Callable[[Any], object],
    ) -> None:
        self.modules, self.calls, self.tests, self.on_error = modules, calls, tests, on_error
        self.folder = os.getcwd()

    def install(self, handed_in: Collection[str]) -> None:
        import runpy

        sys.meta_path.remove(self.modules)  # pyright: ignore[reportArgumentType]
        sys.path.insert(0, self.folder)
        sys.dont_write_bytecode = True
        # An assignment may ask for a queue.py, and the runner has imported Python's own.
        for path in handed_in:
            sys.modules.pop(module_name(path), None)
        run_file, run_code = SourceFileLoader.exec_module, runpy.__dict__["_run_code"]

        def exec_module(loader: Any, module: Any) -> None:
            names = vars(module)
            names.setdefault("__builtins__", sys.modules["builtins"])
            self.run(
                loader.path, module, lambda code: exec(code, names) if code else run_file(loader, module)
            )

        def run_main(code: CodeType, names: Any, *others: Any, **options: Any) -> Any:
            return self.run(
                code.co_filename, None, lambda own: run_code(own or code, names, *others, **options)
            )

        SourceFileLoader.exec_module = exec_module  # pyright: ignore[reportAttributeAccessIssue]
        runpy.__dict__["_run_code"] = run_main

    def path_of(self, file: Any) -> str | None:
        path = os.path.abspath(file) if type(file) is str else ""
        return (
            path[len(self.folder) + 1 :].replace(os.sep, "/")
            if path.startswith(self.folder + os.sep)
            else None
        )

    def is_local(self, module: Any) -> bool:
        # Any other object in `sys.modules` may import something when it is looked at.
        return type(module) is ModuleType and self.path_of(vars(module).get("__file__")) is not None

    def run(self, file: str, module: Any, execute: Callable[[CodeType | None], Any]) -> Any:
        path = self.path_of(file) or ""
        if path in self.tests:
            try:
                return execute(compile_test(self.tests[path], path))
            except BaseException as error:
                self.on_error(error)
                raise
        if path not in self.calls.own_files:
            return execute(None)
        name = module.__name__ if module else "__main__"
        self.modules.fresh[name] = module
        self.calls.own_modules.add(name)
        return self.calls.run_program(path, lambda: execute(self.code_of(path, file)))

    def code_of(self, path: str, file: str) -> CodeType | None:
        with FileIO(file) as stored:
            # A test may change a value in the student's text, and then run that.
            if stored.read() != self.modules.files[path]:
                return None
        code = self.modules.code_of(path)
        if self.modules.edited:
            sys.setrecursionlimit(sys.getrecursionlimit() + RUNNER_DEPTH)
        return code
