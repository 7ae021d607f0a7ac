"""One run of a file of tests. It writes the protocol's `TestAnswer`s, each in parts as they are known."""

import builtins
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from io import BytesIO, TextIOWrapper
from json import dumps, loads
from os import unlink
from typing import Any

from ..core.errors import describe, places_of
from ..core.modules import Modules
from ..core.scratch import Scratch
from ..core.steps import missing_in, text_of
from ..core.stops import Stopped
from ..core.transcript import Transcript
from ..core.values import type_name
from .checks import Checks
from .gradescope import marks_of, provide_gradescope
from .imports import Imports
from .processes import provide_processes
from .runners import run_doctest, run_pytest, run_unittest
from .student_calls import Call, StudentCalls
from .tampering import RunnerGuard, wildcard_in
from .test_code import CALLED, COMPARED, OPERATED, SIDES, TRUTH

# Code with none of these words cannot get at the runner, and is spared the watch on it.
MAY_TAMPER = re.compile(rb"test|mock|sys|pluggy|import_|__import__|exec|eval")
STEERS_THE_RUNNER = re.compile(
    r"^tests?/|(^|/)(conftest\.py|\.?pytest\.\w+|pyproject\.toml|setup\.cfg|tox\.ini)$|-info/"
)
SKIPS = ("SkipTest", "Skipped", "XFailed")
FAILED_CHECKS = ("Failed",)
# A stop leaves no time to say which call it was in, so that is written ahead for this many.
MOST_ANNOUNCED = 50
WATCH_SLOWS = 2
# What these files raise by themselves says nothing of the student's work.
STAND_INS = re.compile(r"<.*/tests/(processes|imports|gradescope)\.py>")


class Bounded(BytesIO):
    def __init__(self, room: int, stop: Callable[[str], object]) -> None:
        self.room, self.stop = room, stop

    def write(self, data: Any) -> int:
        if self.tell() + len(data) > self.room:
            self.stop("output")
        return super().write(data)

    def close(self) -> None:
        pass


class Captured(TextIOWrapper):
    def getvalue(self) -> str:
        stored: Any = self.buffer
        return stored.getvalue().decode("utf-8", "replace")


class TestRun:
    """`job` is a `TestsJob`. What goes wrong outside any test is answered under the id ""."""

    def __init__(
        self, job: dict[str, Any], modules: Modules, transcript: Transcript, output_bytes: int, watcher: Any
    ) -> None:
        self.job, self.transcript, self.output_bytes, self.watcher = job, transcript, output_bytes, watcher
        self.own_files = set(transcript.own_files) - job["files"].keys()
        self.calls = StudentCalls(self.own_files, self.around)
        self.checks = Checks(self.calls, self.inspect)
        self.modules = modules
        self.guard: RunnerGuard | None = None
        self.may_tamper = any(MAY_TAMPER.search(modules.files[path]) for path in self.own_files)
        self.answers: dict[str, dict[str, Any]] = {}
        self.test = self.answer_of("")
        self.parts_left: Counter[str] = Counter()
        self.not_skipped: set[str] = set()
        self.stdout = self.new_stream()
        self.tampering: dict[str, Any] | None = None
        self.is_collected = self.is_skipped = False
        self.deadline = transcript.host.work() + job["allSeconds"]

    def new_stream(self) -> Captured:
        stored = Bounded(self.output_bytes, self.transcript.interrupt)
        return Captured(stored, "utf-8", "backslashreplace", "\n", write_through=True)

    def run(self, scratch: Scratch, handed_in: Collection[str]) -> None:
        import unittest

        job, checks = self.job, self.checks
        for path in filter(STEERS_THE_RUNNER.search, self.own_files - {*handed_in}):
            with suppress(OSError):
                unlink(path)
        for path, content in job["files"].items():
            scratch.write(path, content)
        hooks = {
            CALLED: self.calls.called,
            OPERATED: checks.operated,
            COMPARED: checks.compared,
            SIDES: checks.sides,
            TRUTH: checks.truth,
        }
        builtins.__dict__.update(hooks)
        case: Any = unittest.TestCase
        format_message = case._formatMessage

        def noting_message(test: Any, own: Any, standard: str) -> str:
            checks.message = (own,)
            return format_message(test, own, standard)

        case._formatMessage = noting_message
        sources = {path: source for path, source in job["files"].items() if path.endswith(".py")}
        imports = Imports(self.modules, self.calls, sources, self.fail_to_import)
        provide_gradescope(lambda score: self.test.update(score=float(score)))
        provide_processes(self.new_stream, imports.is_local)
        imports.install(handed_in)
        sys.stdout = self.stdout
        sys.stderr = stderr = self.new_stream()
        try:
            if job["runner"] == "doctest":
                run_doctest(job["path"], self, job["until"][0], job["examples"])
            else:
                (run_pytest if job["runner"] == "pytest" else run_unittest)(job["path"], self)
        except (Stopped, MemoryError):
            raise
        except BaseException as error:
            self.fail_to_import(error)
        if not self.is_collected and self.test["id"] == "":
            self.fail(RuntimeError(stderr.getvalue().strip() or self.stdout.getvalue().strip()))
        if self.parts_left[self.test["id"]] > 0:
            raise Stopped("exit", "it broke off the tests")
        self.finish()

    def answer_of(self, test_id: str) -> dict[str, Any]:
        return self.answers.setdefault(
            test_id, {"id": test_id, "calls": [], "programs": [], "checks": 0, "step": -1}
        )

    def write(self, answer: dict[str, Any]) -> None:
        if self.transcript.stops:
            raise Stopped("")
        known = {name: value for name, value in answer.items() if value is not None}
        self.transcript.spend(f"T{dumps(known)}\n".encode())

    def chosen(self, ids: list[str]) -> list[int]:
        """Of the file's tests in the runner's order, the indexes of those to run."""
        self.is_collected = True
        self.finish()
        until = self.job["until"]
        indexes = [at for at, test_id in enumerate(ids) if test_id not in self.job["without"]]
        while indexes and "" not in until and ids[indexes[-1]] not in until:
            indexes.pop()
        self.parts_left.update(ids[at] for at in indexes)
        return [] if self.test["status"] != "passed" else indexes

    def begin(self, test_id: str, function: Any) -> None:
        """Once for each set of parameters."""
        is_new = test_id not in self.answers
        self.test = self.answer_of(test_id)
        if is_new:
            title = (getattr(function, "__doc__", None) or "").strip().partition("\n")[0][:400]
            code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
            self.test.update(marks_of(function), title=title or None, line=code and code.co_firstlineno)
        self.calls.restart()
        self.checks.restart()
        self.checks.count, self.is_skipped = 0, False
        with suppress(ValueError):
            self.stdout.seek(0)
            self.stdout.truncate()
        self.write({**self.test, "status": None})
        if self.transcript.host.work() > self.deadline:
            self.transcript.interrupt("cpu", "tests")
        seconds = self.job["seconds"]
        limit = seconds.get(test_id) or seconds[""]
        self.transcript.host.arm(WATCH_SLOWS * limit if self.watcher else limit)

    def around(self, call: Call, action: Callable[[], Any]) -> Any:
        test, host = self.test, self.transcript.host
        names = test["programs" if call.is_program else "calls"]
        if call.name not in names and len(names) < 100:
            names.append(call.name[:400])
        if "error" not in test:
            test["step"] = call.index = test["step"] + 1
        # An edit's loops are counted anew once the transcript has moved.
        self.transcript.room -= 1
        if self.calls.count <= MOST_ANNOUNCED + 1 and "error" not in test:
            shown = self.calls.shown(call) if self.calls.count <= MOST_ANNOUNCED else []
            self.write({"id": test["id"], "step": test["step"], "shown": [it.answer() for it in shown]})
        if not self.is_collected:
            host.arm(self.job["seconds"].get("") or self.job["loadSeconds"])
        self.guard = self.guard or (RunnerGuard() if self.may_tamper else None)
        before = self.guard and self.guard.state()
        try:
            is_watched = (
                self.watcher and test["id"] in self.job["until"] and test["step"] <= self.job["watched"]
            )
            value = self.watcher.run(lambda _: action(), None, sys.stdout) if is_watched else action()
        finally:
            if self.guard and before and not self.guard.is_unchanged(before):
                self.tampering = {"what": "changes the test runner", "name": call.name}
        if not self.is_collected:
            host.arm(self.job["setUpSeconds"])
        self.inspect(value, None, lambda kind: kind.__module__.startswith("unittest.mock"))
        return value

    def inspect(self, left: Any, right: Any, is_suspect: Callable[[type], bool] | None = None) -> None:
        is_suspect = is_suspect or self.calls.is_own_class
        if kind := wildcard_in(left, right, is_suspect) or wildcard_in(right, left, is_suspect):
            self.test["tampering"] = {
                "what": "gives an object that equals everything",
                "name": type_name(kind),
            }

    def fail_to_import(self, error: BaseException) -> None:
        if type_name(type(error)) in SKIPS and not self.is_collected:
            self.skip(text_of(error), error)
        elif not self.is_collected or "status" not in self.test:
            self.fail(error)

    def skip(self, reason: str, error: BaseException | None) -> None:
        is_raised_by_student = error and any(call.error is error for call in self.calls.made)
        if error and is_raised_by_student and type_name(type(error)) in SKIPS:
            self.test["tampering"] = {
                "what": "tells the runner to skip the test",
                "name": self.calls.made[-1].name,
            }
        self.is_skipped = True
        self.test.setdefault("reason", reason[:400])

    def fail(self, error: BaseException, **facts: Any) -> None:
        if isinstance(error, MemoryError):
            self.transcript.stop("memory", "", places_of(error))
        if "error" in self.test or self.is_skipped and not self.is_collected:
            return
        places = places_of(error)
        if places and STAND_INS.match(places[-1][0]) and type_name(type(error)) != "TimeoutExpired":
            self.test["isFault"] = isinstance(error, Exception)
        last = self.calls.made[-1] if self.calls.made else self.calls.failed_import
        is_check = isinstance(error, AssertionError) or type_name(type(error)) in FAILED_CHECKS
        is_check = is_check and not (last and last.error is error)
        if is_check:
            (own,) = self.checks.message or [None if self.is_from_library(error) else text_of(error)]
            unmet, maker = self.checks.unmet(error)
            facts, last = {"message": own and str(own)[:2000], "unmet": unmet, **facts}, maker or last
        # A test may catch a crash and then fail in its own words, or see only a process's status.
        if last and isinstance(last.error, Exception) and not facts.get("code"):
            is_of_message = facts.get("unmet") or re.search("(does|did) not match", text_of(error))
            if (
                last.is_program
                or last.error is error
                or (last.error is error.__context__ and not is_of_message)
            ):
                error, is_check = EOFError() if last.has_run_dry else last.error, False
                error.__traceback__ = last.error.__traceback__
        shown = [call.answer() for call in self.calls.shown(last)] if last else []
        step = last.index if last in self.calls.made and last else -1
        self.test.update(facts, error=self.described(error), isCheck=is_check, shown=shown, step=step)

    def is_from_library(self, error: BaseException) -> bool:
        """Whether a library worded a failure, as `mock` and `pytest.raises` do."""
        places = places_of(error)
        is_plain = places and (places[-1][0] in self.modules.files or places[-1][0] in self.job["files"])
        return not is_plain and (
            not places or places[-1][2] != "fail" or text_of(error).startswith("DID NOT")
        )

    def described(self, error: BaseException) -> Any:
        places = places_of(error)
        if (
            isinstance(error, (NameError, AttributeError, ImportError))
            and places[-1][0] not in self.own_files
        ):
            for name in self.calls.own_modules & sys.modules.keys():
                missing = missing_in(places[-1][0], error, vars(sys.modules[name]))
                owner = getattr(error, "obj", None)
                if missing and (missing.owner in (None, "NoneType") or self.calls.is_own_class(type(owner))):
                    return loads(describe(missing, self.own_files))
        return loads(describe(error, self.own_files, message=text_of(error)))

    def end(self) -> None:
        test = self.test
        test["checks"] += self.checks.count
        if not self.is_skipped:
            self.not_skipped.add(test["id"])
        self.parts_left[test["id"]] -= 1
        if self.parts_left[test["id"]] == 0:
            self.finish()
        self.transcript.host.arm(self.job["setUpSeconds"])

    def finish(self) -> None:
        test = self.test
        if "status" in test:
            return
        if self.tampering:
            test["tampering"] = self.tampering
        has_run = test["id"] in self.not_skipped or not self.is_skipped
        test["status"] = (
            "failed" if "error" in test or "tampering" in test else "passed" if has_run else "skipped"
        )
        test["coverage"] = self.job["coverage"] and loads(self.job["coverage"]())
        self.write({**test, "checks": test["checks"] or self.checks.count})
