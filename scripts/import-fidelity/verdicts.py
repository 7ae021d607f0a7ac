"""Prints, for each folder that is named, one line of JSON that says which of its tests pass under pytest."""

import json
import os
import signal
import sys
from typing import Any

import pytest

SECONDS_FOR_A_TEST = 1


class Verdicts:
    def __init__(self) -> None:
        self.passes: dict[str, bool] = {}
        self.is_collected = True

    def pytest_collectreport(self, report: Any) -> None:
        self.is_collected &= not report.failed

    def pytest_runtest_setup(self) -> None:
        signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("It does not finish."))
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS_FOR_A_TEST, SECONDS_FOR_A_TEST)

    def pytest_runtest_logreport(self, report: Any) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0) if report.when == "teardown" else None
        file, *names = report.nodeid.partition("[")[0].split("::")
        test = f"{os.path.basename(file).removesuffix('.py')} {'.'.join(names)}"
        self.passes[test] = self.passes.get(test, True) and report.passed


for folder in sys.argv[1:]:
    if os.fork() == 0:
        os.chdir(folder)
        sys.path.insert(0, folder)
        sys.argv = ["pytest"]
        verdicts, out = Verdicts(), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(1, 2)
        status = pytest.main(["-p", "no:cacheprovider", "--tb=no", "--assert=plain", "."], [verdicts])
        is_run = verdicts.is_collected and status in (0, 1)
        os.write(out, f"{json.dumps(verdicts.passes if is_run else None)}\n".encode())
        os._exit(0)
    os.wait()
