"""What imported cases need of `subprocess`, to run a Python program."""

import io
import os
import runpy
import shlex
import sys
import traceback
from contextlib import ExitStack
from types import SimpleNamespace
from typing import Any

PIPE, STDOUT, DEVNULL = -1, -2, -3


class CalledProcessError(Exception):
    pass


class TimeoutExpired(Exception):
    pass


def run(command: Any, input: Any = None, check: bool = False, stderr: Any = None, **words: Any) -> Any:
    """`subprocess.run` for a Python program. Student code can start no process, so it runs in this one."""
    arguments = [str(one) for one in (shlex.split(command) if isinstance(command, str) else command)]
    while not arguments[0].endswith(".py") and arguments[0] != "-m":
        del arguments[0]
    is_text = any(words.get(key) for key in ("text", "universal_newlines", "encoding"))
    typed = words["stdin"].read() if hasattr(words.get("stdin"), "read") else input or ""
    out, err, status = io.StringIO(), io.StringIO(), 0
    with ExitStack() as undo:

        def replace(owner: Any, name: str, value: Any) -> None:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, value)

        replace(sys, "stdin", io.StringIO(typed if isinstance(typed, str) else typed.decode()))
        replace(sys, "stdout", out)
        replace(sys, "stderr", out if stderr == STDOUT else err)
        is_module = arguments[0] == "-m"
        replace(sys, "argv", arguments[1:] if is_module else arguments)
        replace(os, "environ", words.get("env") or os.environ)
        undo.callback(os.chdir, os.getcwd())
        os.chdir(words.get("cwd") or ".")
        try:
            (runpy.run_module if is_module else runpy.run_path)(sys.argv[0], run_name="__main__")
        except SystemExit as end:
            status = end.code if isinstance(end.code, int) else int(end.code is not None)
            if not isinstance(end.code, int | None):
                print(end.code, file=sys.stderr)
        except Exception:
            status = 1
            traceback.print_exc()
    texts = [stream.getvalue() if is_text else stream.getvalue().encode() for stream in (out, err)]
    if check and status:
        error = CalledProcessError(f"The program exited with status {status}. {err.getvalue()[-300:]}")
        vars(error).update(returncode=status, output=texts[0], stdout=texts[0], stderr=texts[1])
        raise error
    return SimpleNamespace(args=command, returncode=status, stdout=texts[0], stderr=texts[1])


def check_output(command: Any, **words: Any) -> Any:
    return run(command, check=True, **words).stdout


def call(command: Any, **words: Any) -> int:
    return run(command, **words).returncode


def check_call(command: Any, **words: Any) -> int:
    return call(command, check=True, **words)


def getstatusoutput(command: str) -> tuple[int, str]:
    result = run(command, stderr=STDOUT, text=True)
    return result.returncode, result.stdout.removesuffix("\n")


def getoutput(command: str) -> str:
    return getstatusoutput(command)[1]


class Popen:
    """The program runs whole when `communicate` is called, so a test cannot talk with it line by line."""

    def __init__(self, command: Any, **words: Any) -> None:
        self.args, self.words = command, words

    def __enter__(self) -> "Popen":
        return self

    def __exit__(self, *_: Any) -> None:
        pass

    def communicate(self, input: Any = None, timeout: Any = None) -> tuple[Any, Any]:
        result = run(self.args, input, **self.words)
        self.returncode = result.returncode
        return result.stdout, result.stderr

    def wait(self, timeout: Any = None) -> int:
        if "returncode" not in vars(self):
            self.communicate()
        return self.returncode
