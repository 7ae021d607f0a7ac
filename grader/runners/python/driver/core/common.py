"""Does ahead what is the same for every submission of an assignment. No student's code is near."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pickle import loads

from ..tests.runners import prepare_tests
from .step_compiler import compile_step


def prepare_common(common: bytes) -> None:
    """Takes the bytes of `encodeCommon`."""
    parts = loads(common)
    if "modules" in parts:
        import_packages(parts["modules"], "/packages")
    if "tests" in parts or "pytest" in sys.modules:
        prepare_tests(parts.get("tests", {}))
    for source in parts["steps"]:
        # A mistake in a step is reported where the step runs.
        with suppress(Exception):
            compile_step(source)


def import_packages(modules: Iterable[str], folder: str) -> None:
    """Once, so that no case pays for it. `folder` holds the assignment's copies."""
    sys.path.append(folder)
    for name in modules:
        # The grader tries each import again before any case, and reports this as the assignment's fault.
        with suppress(Exception):
            import_module(name)
    if "numpy" in sys.modules:
        import_module("numpy.random")
