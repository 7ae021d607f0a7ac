"""The floor: all the calls in one process, with no checks or limits. floor.py SUITE FOLDER..."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path

suite, *folders = sys.argv[1:]
sys.path[:1] = ["", suite]
programs = [compile(path.read_bytes(), path.name, "exec") for path in Path(suite).glob("bare_*.py")]
completed = 0

for folder in folders:
    sys.path[0] = folder
    own = {path.stem for path in Path(folder).iterdir()}
    for program in programs:
        scope = {}
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            exec(program, scope)
            for name in [name for name in scope if name.startswith("test_")]:
                with suppress(Exception):
                    scope[name]()
                    completed += 1
    for name in [name for name in sys.modules if name.partition(".")[0] in own]:
        del sys.modules[name]

sys.exit(0 if completed else "No case ran to its end.")
