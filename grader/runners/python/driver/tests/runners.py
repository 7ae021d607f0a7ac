"""Hands one file to pytest, unittest or doctest, and passes on what that says of each test."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from .test_code import compile_test

if TYPE_CHECKING:
    from .test_run import TestRun

# These need a terminal, signals or a cache, or only make reports.
UNUSED_PLUG_INS = "cacheprovider faulthandler junitxml pastebin stepwise unraisableexception threadexception"
USAGE_ERROR = 4
NEEDED = ("unittest.mock", "doctest", "runpy", "pkgutil", "subprocess", "importlib.metadata")
IMPORT = re.compile(rb"^(?:import|from) (\w+)", re.MULTILINE)


def prepare_tests(sources: Mapping[str, bytes]) -> None:
    """Imports and compiles what every submission would."""
    named = {name.decode() for source in sources.values() for name in IMPORT.findall(source)}
    # A mistake is reported where the tests run.
    for name in [*NEEDED, *sorted(named & sys.stdlib_module_names - {"test", "turtle", "tkinter"})]:
        with suppress(Exception):
            import_module(name)
    for path, source in sources.items():
        with suppress(Exception):
            compile_test(source, path)
    if "pytest" in sys.modules:
        with suppress(Exception):
            import_module("_pytest.config").get_config()


def run_pytest(path: str, tests: "TestRun") -> None:
    pytest: Any = import_module("pytest")

    def id_of(item: Any) -> str:
        return item.nodeid.partition("::")[2].partition("[")[0]

    class PlugIn:
        @pytest.hookimpl(tryfirst=True)
        def pytest_runtestloop(self, session: Any) -> bool:
            items = [session.items[at] for at in tests.chosen([*map(id_of, session.items)])]
            # pytest's own stand-in, from which a read fails.
            sys.stdin = sys.modules["_pytest.capture"].DontReadFromInput()
            for item, following in zip(items, [*items[1:], None], strict=False):
                # Its account of a failure is slow to make, and is not shown.
                item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
                tests.begin(id_of(item), getattr(item, "function", None))
                item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
                tests.end()
            return True

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, call: Any) -> Iterator[None]:
            outcome: Any = yield
            report, error = outcome.get_result(), call.excinfo and call.excinfo.value
            if report.failed:
                tests.fail(error or AssertionError(str(report.longrepr)))
            elif report.skipped:
                tests.skip(getattr(report, "wasxfail", None) or str(error), error)

    arguments = [
        path,
        "--rootdir=.",
        "--confcutdir=.",
        "--assert=plain",
        "-s",
        "-qq",
        "--tb=no",
        "--no-summary",
    ]
    arguments += [f"-pno:{name}" for name in UNUSED_PLUG_INS.split()]
    if not any(map(os.path.exists, ("pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"))):
        arguments += ["-c", os.devnull]
    # A course's settings may be for a plug-in that only makes reports, and is not here.
    if pytest.main(arguments, [PlugIn()]) == USAGE_ERROR:
        pytest.main([*arguments, "-oaddopts=", "-orequired_plugins="], [PlugIn()])


def imported(path: str) -> Any:
    """As a part of its package if it has one, with its folder in reach, as `unittest discover` has it."""
    folder, name = os.path.split(path.removesuffix(".py"))
    sys.path.insert(1, os.path.abspath(folder))
    is_in_package = folder and "." not in folder and os.path.exists(f"{folder}/__init__.py")
    return import_module(f"{folder.replace('/', '.')}.{name}" if is_in_package else name)


def run_unittest(path: str, tests: "TestRun") -> None:
    import unittest

    def flattened(suite: Any) -> list[Any]:
        is_suite = isinstance(suite, unittest.TestSuite)
        return [test for part in suite for test in flattened(part)] if is_suite else [suite]

    class Result(unittest.TestResult):
        # What became of the last `setUpClass` or `setUpModule` that did not end well.
        blocked: Any = None
        has_started = False

        def startTest(self, test: Any) -> None:
            self.has_started = True
            super().startTest(test)

        def tell(self, test: Any, report: Any) -> None:
            if isinstance(test, unittest.TestCase):
                report()
            elif test.description.startswith("setUp"):
                self.blocked = report

        def addError(self, test: Any, err: Any) -> None:
            self.tell(test, lambda: tests.fail(err[1]))

        addFailure = addError

        def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
            if err:
                tests.fail(err[1])

        def addSkip(self, test: Any, reason: str) -> None:
            error = sys.exc_info()[1]
            # The rest of a test goes on after a skipped subtest.
            if not hasattr(test, "test_case"):
                self.tell(test, lambda: tests.skip(reason, error))

        def addUnexpectedSuccess(self, test: Any) -> None:
            tests.fail(AssertionError("This test is meant to fail, and it passed."))

    class Suite(unittest.TestSuite):
        """A test begins before its class is set up, so that its limits hold there too."""

        def __iter__(self) -> Iterator[Any]:
            for at in tests.chosen(ids):
                tests.begin(ids[at], getattr(found[at], found[at]._testMethodName))
                result.has_started = False
                yield found[at]
                if not result.has_started:
                    result.blocked()
                tests.end()

    found = flattened(unittest.TestLoader().loadTestsFromModule(imported(path)))
    ids = [f"{type(test).__name__}::{test._testMethodName}" for test in found]
    result: Any = Result()
    # As Gradescope's runner and `unittest -b` do, and tests rely on.
    result.buffer, result._stdout_buffer, result._stderr_buffer = True, tests.new_stream(), tests.new_stream()
    suite: Any = Suite()
    suite._cleanup = False
    suite.run(result)


def run_doctest(path: str, tests: "TestRun", name: str, examples: str) -> None:
    import doctest

    class Runner(doctest.DocTestRunner):
        def report_failure(self, out: Any, test: Any, example: Any, got: str) -> None:
            is_raised = got.startswith("Traceback (most recent call last):")
            got = got.rstrip().rpartition("\n")[2] + "\n" if is_raised else got
            values = [got[:4000], (example.exc_msg or example.want)[:4000]]
            unmet = {"demand": "==", "origin": "shown", "isText": True, "sources": [], "values": values}
            tests.fail(AssertionError(), unmet=unmet, code=lines_to(test, example))

        def report_unexpected_exception(self, out: Any, test: Any, example: Any, exc_info: Any) -> None:
            tests.fail(exc_info[1], code=lines_to(test, example))

    def lines_to(test: Any, last: Any) -> list[Any]:
        earlier = test.examples[: [*map(id, test.examples)].index(id(last))]
        # A line that only shows a plain call's value leaves nothing for a later one.
        needed = [it for it in earlier if not it.want or "." in it.source.partition("(")[0]]
        return "".join(it.source for it in [*needed, last]).splitlines()[-30:]

    doctest.__dict__["compile"] = lambda source, name, mode, flags, _: compile_test(source, name, mode, flags)
    module = import_module(path.removesuffix(".py").replace("/", "."))
    for _ in tests.chosen([name]):
        tests.begin(name, None)
        test = doctest.DocTestParser().get_doctest(examples, dict(vars(module)), name, None, 0)
        if Runner(verbose=False).run(test).attempted == 0:
            tests.skip("all its examples say +SKIP", None)
        tests.end()
