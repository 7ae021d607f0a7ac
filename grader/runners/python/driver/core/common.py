"""Does ahead what is the same for every submission of an assignment. No student's code is near."""

from contextlib import suppress
from pickle import loads

from .step_compiler import compile_step


def prepare_common(common: bytes) -> None:
    """Takes the bytes of `encodeCommon`."""
    for source in loads(common)["steps"]:
        # A mistake in a step is reported where the step runs.
        with suppress(Exception):
            compile_step(source)
