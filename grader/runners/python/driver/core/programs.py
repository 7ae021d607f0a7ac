"""Runs a file as a program, and gathers what a case asks about besides its output."""

import sys
from collections.abc import Callable
from gc import get_objects
from io import BufferedRandom, BufferedWriter, FileIO, TextIOWrapper
from os.path import isfile, join
from types import CodeType
from typing import Any, NoReturn

from .errors import message_of
from .modules import Modules
from .scratch import Scratch
from .stops import Stopped
from .streams import Sink, Streams

system = sys.__dict__


def run_program(
    path: str,
    code: CodeType,
    setting: dict[str, Any],
    modules: Modules,
    streams: Streams,
    scratch: Scratch,
    end_waiting: Callable[[list[Any]], NoReturn],
) -> list[Any] | None:
    """The parts of the protocol's `ProgramAnswer`, if `setting` is that of a job with `observes`."""
    scratch.add(setting.get("files", {}))
    system["argv"] = [path, *setting.get("args", [])]
    errors = Sink(streams.stop)
    errors.room = room = streams.sink.room
    stderr = TextIOWrapper(errors, "utf-8", "backslashreplace", "\n", write_through=True)  # pyright: ignore
    if setting.get("stderr"):
        system["stderr"] = system["__stderr__"] = stderr
    keyboard = streams.keyboard
    keyboard.is_noting = keyboard.is_by_line = setting.get("reads", False)

    def observed(status: int) -> list[Any]:
        flush_files()
        written = [text_in(join(scratch.folder, name), room) for name in setting["writes"]]
        return [status, b"".join(errors.chunks).decode("utf-8", "replace"), written, keyboard.reads]

    if setting.get("waits"):
        keyboard.on_waiting = lambda: end_waiting(observed(0))
    status = 0
    try:
        modules.run("__main__", path, code)
    except SystemExit as ending:
        status = status_of(ending, errors)
    return observed(status) if "writes" in setting else None


def status_of(ending: SystemExit, errors: Sink) -> int:
    code = ending.code
    if code is None:
        return 0
    if isinstance(code, int):
        return int.__int__(code) % 256
    # As Python does with `sys.exit("no such file")`.
    errors.write(f"{message_of(ending)}\n".encode("utf-8", "backslashreplace"))
    return 1


def flush_files() -> None:
    """Python flushes a file that was left open when it exits, so never closing one is no mistake."""
    # What was there before the case is frozen, so these are the program's own.
    for item in get_objects():
        if type(item) in (TextIOWrapper, BufferedWriter, BufferedRandom):
            try:
                item.flush()
            except (ValueError, OSError):
                pass


def text_in(path: str, room: int) -> str | None:
    if not isfile(path):
        return None
    try:
        with FileIO(path) as file:
            content = file.read(room + 1)
    except OSError:
        return None
    if len(content) > room:
        raise Stopped("output")
    # The csv module ends its lines with \r\n, and so does Windows.
    return content.decode("utf-8", "replace").replace("\r\r\n", "\n").replace("\r\n", "\n")
