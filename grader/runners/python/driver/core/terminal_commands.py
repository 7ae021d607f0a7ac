"""Commands that only clear the screen or wait. They succeed without starting anything, on every runtime."""

import re
from io import BytesIO, StringIO
from typing import Any

HARMLESS = re.compile(
    r"\s*((cmd(\.exe)? /c|(ba)?sh -c|powershell( -command)?) )?"
    r"((\S*/)?(cls|clear|clear-host|reset|tput|color|title|chcp|mode|pause|sleep|timeout)( [^|&;<>]*)?"
    r"(>\s*(nul|/dev/null))?\s*(\|\||&&?|;|$)\s*)*",
    re.IGNORECASE,
)
# Printing the terminal's own codes for "clear" and "reset".
ESCAPES = re.compile(r"""(printf|echo( -\w+)*) ['"]?((\\(0?33|e|x1b)|\x1b)(c|\[[\d;]*[HJ]))+['"]?""")
LONGEST_COMMAND = 80
TERMINAL_SIZE = (80, 24)
PIPE = -1


def is_harmless(command: Any) -> bool:
    text = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else command
    if not isinstance(text, str) or len(text) > LONGEST_COMMAND:
        return False
    return bool(HARMLESS.fullmatch(text) or ESCAPES.fullmatch(text))


def adapt_os(module: Any) -> None:
    real_system = module.system
    module.system = staticmethod(lambda command: 0 if is_harmless(command) else real_system(command))
    # These raise where output is captured, though never in the student's own terminal.
    module.getlogin = staticmethod(lambda: "student")
    module.get_terminal_size = staticmethod(lambda fd=1, /: module.terminal_size(TERMINAL_SIZE))


def adapt_subprocess(module: Any) -> None:
    """`run`, `call`, `os.popen` and the rest all go through `Popen`."""

    class Popen(module.Popen):
        def __new__(cls, args: Any, *others: Any, **options: Any) -> Any:
            return Finished(args, options) if is_harmless(args) else super().__new__(cls)

    module.Popen = Popen


class Finished:
    """Stands for a process that printed nothing and has ended well."""

    returncode = pid = 0
    stdin = None

    def __init__(self, args: Any, options: dict[str, Any]) -> None:
        self.args = args
        is_text = any(map(options.get, ("text", "universal_newlines", "encoding")))
        self.stdout, self.stderr = (
            (StringIO() if is_text else BytesIO()) if options.get(name) == PIPE else None
            for name in ("stdout", "stderr")
        )

    def __enter__(self) -> "Finished":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def communicate(self, input: object = None, timeout: object = None) -> tuple[Any, Any]:
        return self.stdout and self.stdout.read(), self.stderr and self.stderr.read()

    def wait(self, timeout: object = None) -> int:
        return 0

    poll = kill = terminate = wait
