"""Runs the Python programs that a test starts. Contained code has no processes, so they run in this one."""

import builtins
import gc
import os
import re
import shlex
import sys
from collections.abc import Callable
from io import BufferedReader, BytesIO, RawIOBase, StringIO, TextIOWrapper
from typing import Any

from ..core.programs import status_of
from ..core.stops import Stopped
from ..core.terminal_commands import is_harmless

PYTHON = re.compile(r"(.*/)?(python[\d.]*|py)")
PIPE, STDOUT, DEVNULL = -1, -2, -3
TERMINATED = -15

system, built_ins = sys.__dict__, builtins.__dict__


class Waiting(BaseException):
    """The program wants a line that the test has yet to write."""


class Typed(RawIOBase):
    def __init__(self, data: bytes, is_whole: bool) -> None:
        self.data, self.is_whole = BytesIO(data), is_whole

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (count := self.data.readinto(buffer)) and not self.is_whole:
            raise Waiting
        return count


class Written(BytesIO):
    """The test's end of the program's input."""

    is_ended = False

    def close(self) -> None:
        self.is_ended = True


class Printed(RawIOBase):
    """The test's end of one of the program's outputs."""

    def __init__(self, process: "Process", index: int) -> None:
        self.process, self.index, self.position = process, index, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        # Where a real read would wait for ever, the program's input ends.
        for is_whole in (False, True):
            if self.position == len(self.process.printed[self.index]):
                self.process.advance(is_whole)
        data = self.process.printed[self.index][self.position :][: len(buffer)]
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)


class Process:
    """Stands for `subprocess.Popen`. To go on after more input, the program runs again from its start."""

    pid = 0
    # `provide_processes` sets these.
    new_stream: Any
    is_local: Callable[[Any], bool]
    own_built_ins: dict[str, Any]

    def __class_getitem__(cls, item: object) -> type:
        return cls

    def __init__(self, args: Any, bufsize: int = -1, *, shell: bool = False, **options: Any) -> None:
        self.args, self.options = args, options
        self.returncode: int | None = None
        self.printed, self.answered = [b"", b""], None
        words = [os.fsdecode(args)] if isinstance(args, (str, os.PathLike)) else [*map(os.fsdecode, args)]
        self.words = self.redirect(shlex.split(words[0])) if shell else words
        if is_harmless(args):
            self.words = ["python3", "-c", ""]
        if self.words[0].endswith(".py"):
            self.words.insert(0, "python3")
        if not (self.words[0] == sys.executable or PYTHON.fullmatch(self.words[0])):
            raise PermissionError(1, "A test can start only Python programs", self.words[0])
        self.is_text = any(map(options.get, ("text", "universal_newlines", "encoding", "errors")))
        source = options.get("stdin")
        given = source.read() if source is not None and hasattr(source, "read") else b""
        self.written = Written(given.encode() if isinstance(given, str) else given)
        self.written.is_ended = source != PIPE
        self.stdin = self.wrapped(self.written) if source == PIPE else None
        self.stdout, self.stderr = (
            self.wrapped(BufferedReader(Printed(self, index))) if options.get(name) == PIPE else None
            for index, name in enumerate(("stdout", "stderr"))
        )
        if self.written.is_ended:
            self.advance(True)

    def redirect(self, words: list[str]) -> list[str]:
        """Takes in what tests ask of a shell: `echo … |`, `cat FILE |`, `<`, `>` and `2>&1`."""
        folder = self.options.get("cwd") or "."
        if "|" in words and words[0] in ("echo", "printf", "cat"):
            (command, *given), words = words[: words.index("|")], words[words.index("|") + 1 :]
            text = " ".join(word for word in given if word != "-e").replace("\\n", "\n") + "\n" * (
                command == "echo"
            )
            self.options["stdin"] = (
                open(os.path.join(folder, given[0])) if command == "cat" else StringIO(text)
            )
        if "2>&1" in words:
            words.remove("2>&1")
            self.options["stderr"] = STDOUT
        for mark, name, mode in (("<", "stdin", "r"), (">", "stdout", "w"), ("2>", "stderr", "w")):
            if mark in words:
                self.options[name] = open(os.path.join(folder, words.pop(words.index(mark) + 1)), mode)
                words.remove(mark)
        return words

    def wrapped(self, stream: Any) -> Any:
        return TextIOWrapper(stream, "utf-8", "replace", write_through=True) if self.is_text else stream

    def advance(self, is_whole: bool) -> None:
        given = (self.written.getvalue(), is_whole or self.written.is_ended)
        if self.returncode is not None or given == self.answered:
            return
        self.answered = given
        stdout = Process.new_stream()
        stderr = stdout if self.options.get("stderr") == STDOUT else Process.new_stream()
        stdin = TextIOWrapper(BufferedReader(Typed(*given)), "utf-8")
        self.returncode = self.run_apart({"stdin": stdin, "stdout": stdout, "stderr": stderr})
        self.printed = [stdout.getvalue().encode(), stderr.getvalue().encode()]
        for name, data in zip(("stdout", "stderr"), self.printed, strict=True):
            if (
                self.returncode is not None
                and (target := self.options.get(name))
                and hasattr(target, "fileno")
            ):
                os.write(target.fileno(), data)

    def run_apart(self, streams: dict[str, Any]) -> int | None:
        """With modules of its own, and none of the test's mocks of built-ins."""
        set_aside = {name: module for name, module in sys.modules.copy().items() if Process.is_local(module)}
        saved = {name: system[name] for name in (*streams, "argv", "path")}
        mocked, folder, environment = dict(built_ins), os.getcwd(), dict(os.environ)
        for name in set_aside:
            del sys.modules[name]
        built_ins.update(Process.own_built_ins)
        system.update(streams, path=list(sys.path))
        try:
            os.chdir(self.options.get("cwd") or ".")
            os.environ.update(self.options.get("env") or {})
            return run_python(self.words[1:], streams["stderr"])
        finally:
            for name in [name for name, module in sys.modules.copy().items() if Process.is_local(module)]:
                del sys.modules[name]
            sys.modules.update(set_aside)
            built_ins.update(mocked)
            system.update(saved)
            os.chdir(folder)
            os.environ.clear()
            os.environ.update(environment)
            # This closes the files that the program left open.
            gc.collect()

    def communicate(self, input: Any = None, timeout: object = None) -> tuple[Any, Any]:
        if input and self.stdin:
            self.stdin.write(input)
        self.advance(True)
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def wait(self, timeout: object = None) -> int | None:
        self.advance(timeout is None)
        if self.returncode is None:
            raise sys.modules["subprocess"].TimeoutExpired(self.args, timeout)
        return self.returncode

    def poll(self) -> int | None:
        self.advance(False)
        return self.returncode

    def terminate(self, *signal: object) -> None:
        self.returncode = TERMINATED if self.poll() is None else self.returncode

    kill = send_signal = terminate

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *error: object) -> None:
        self.wait()


def run_python(words: list[str], stderr: Any) -> int | None:
    """The exit status of `python WORDS`, or None if it waits for input."""
    import runpy
    import traceback

    while words and words[0].startswith("-") and words[0] not in ("-m", "-c"):
        words = words[2 if words[0] in ("-X", "-W") else 1 :]
    how, words = (words[0], words[1:]) if words[0] in ("-m", "-c") else ("", words)
    sys.argv = words
    sys.path.insert(0, os.path.abspath("." if how else os.path.dirname(words[0])))
    try:
        if how == "-c":
            exec(words[0], {"__name__": "__main__", "__builtins__": built_ins})
        elif how == "-m":
            runpy.run_module(words[0], run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(words[0], run_name="__main__")
    except Waiting:
        return None
    except SystemExit as ending:
        return status_of(ending, stderr.buffer)
    except (Stopped, MemoryError):
        raise
    except BaseException as error:
        stderr.write(
            "".join(["Traceback (most recent call last):\n", *traceback.format_exception_only(error)])
        )
        return 1
    return 0


def provide_processes(new_stream: Callable[[], Any], is_local: Callable[[Any], bool]) -> None:
    import subprocess

    Process.new_stream, Process.is_local, Process.own_built_ins = new_stream, is_local, dict(built_ins)
    subprocess.__dict__["Popen"] = Process
    sys.executable = sys.executable or "python3"
    real_system = os.system

    def run_command(command: str) -> int:
        is_python = re.search(r"\bpython[\d.]* ", command)
        return (Process(command, shell=True).wait() or 0) << 8 if is_python else real_system(command)

    os.system = run_command
