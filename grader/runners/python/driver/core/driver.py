"""Runs one submission's jobs. It needs nothing from the operating system, so it runs on Pyodide too."""

from collections.abc import Callable
from gc import collect, freeze
from io import BytesIO
from pickle import Unpickler, loads
from typing import Any, NoReturn

from ..tests.test_run import TestRun
from ..watch.watcher import WatchedCode, Watcher
from .calls import COPY_ALL, Calls, arguments_of
from .edited_code import EditedCode
from .errors import describe, message_of, places_of
from .growth import growing_arguments
from .interpreter import Interpreter, set_up
from .missing_imports import MissingImports
from .modules import Modules, compile_source
from .inventory import inventories_json
from .pauses import Pauses
from .programs import run_program
from .scratch import Scratch
from .steps import Steps
from .stops import Stopped
from .streams import Streams
from .transcript import Host, Transcript
from .values import Encoder, TooLarge, opaque

STEPS, CALLS, SCRIPT, COVERAGE, INVENTORY, TESTS = range(6)
PERSISTENT_ID = b"Q"
ENDS_THE_JOB = (Stopped, SystemExit, MemoryError)

set_up()
# Given up when memory runs out, to leave room for saying so.
reserve = [bytes(1 << 21)]


class MemberUnpickler(Unpickler):
    """Finds each Enum member in the modules of the case at hand."""

    steps: Steps

    def persistent_load(self, pid: Any) -> Any:
        return self.steps.names_with(pid[0])[pid[0]][pid[1]]


class Driver:
    """Takes the bytes of `encodeWorkspace`, and an existing folder that it may empty and fill."""

    def __init__(self, workspace: bytes, folder: str, host: Host) -> None:
        files, provided, self.imports, self.asked_for, limits = loads(workspace)
        self.load_seconds, self.output_bytes, value_size, value_depth, job_bytes = limits
        self.host = host
        self.own_files = files.keys() - provided
        self.own_sources = {path: files[path] for path in self.own_files if path.endswith(".py")}
        self.watched_code = WatchedCode(self.own_sources)
        self.watcher: Watcher | None = None
        self.transcript = Transcript(host, self.own_files, job_bytes)
        self.streams = Streams(self.transcript.interrupt)
        self.modules = modules = Modules(files)
        self.edited_code = EditedCode(modules, self.own_files, self.transcript)
        self.scratch = Scratch(folder, files, host.lack_room)
        self.steps = Steps(modules, self.streams, self.scratch, self.own_files)
        names = {name for names in self.imports.values() for name in names}
        encoder = Encoder(value_size, value_depth, names)
        self.encode = encoder.encode
        self.calls = Calls(encoder, self.streams, self.transcript)
        self.load_error = ""
        self.was_stopped = False
        self.has_finalizers = any(b"__del__" in source for source in files.values())
        self.pauses = Pauses(files, host, self.transcript.interrupt)
        missing_imports = MissingImports(files, self.asked_for, self.transcript.missing_import)
        self.interpreter = Interpreter(files, modules, missing_imports, self.pauses)
        self.used_files: set[str] = set()

    def prepare(self, request: bytes, next_job: int, names: list[str]) -> bool:
        """After `Host.renew`, imports and compiles, and runs no student's code. True if that was any work."""
        paths = self.modules.paths
        self.used_files.update(path for name in names if (path := paths.get(name)))
        edits = loads(loads(request)[next_job])[-1]
        return self.interpreter.preload(names) | self.edited_code.prepare(edits, self.used_files)

    def run(self, request: bytes, first: int = 0) -> None:
        """Answers the jobs of `encodeJobs`, up to the first that is stopped."""
        transcript, shared = self.transcript, self.interpreter.shared
        for index, job in enumerate(loads(request)[first:], first):
            kind, file, seed, seconds, body, watch, edits = loads(job)
            if self.host.is_full():
                transcript.write(b"P\n")
                return
            is_rough = edits is not None and edits[-1]
            if file is not None and not shared.is_as_new():
                if not is_rough:
                    self.host.renew(index, self.interpreter.newly_loaded())
                    return
                # So that the next job which is not rough gets its renewal.
                shared.touch()
            if index == 0:
                self.host.arm(self.load_seconds)
            transcript.begin_job()
            self.pauses.begin_job()
            self.watcher = self.watched_code.watcher_for(watch, transcript.write)
            if file is not None:
                self.edited_code.choose(edits)
            if watch is not None:
                self.modules.edited = self.watched_code.code_of
            try:
                self.run_job(kind, file, seed, seconds, body)
            except Stopped as stop:
                transcript.stop(stop.reason, stop.detail, [])
            except SystemExit as error:
                transcript.stop("exit", f"sys.exit({exit_argument(error)})", places_of(error))
            except MemoryError as error:
                reserve.clear()
                transcript.stop("memory", "", places_of(error))
            self.scratch.check_room(shared.is_touched and not is_rough)
            if transcript.stops:
                self.was_stopped = True
                return
            # Before the job ends, so that what is left of its time cannot run out in the next one.
            self.host.arm(self.load_seconds)
            transcript.write(b"E\n")

    def run_job(self, kind: int, file: str | None, seed: int, seconds: float, body: bytes) -> None:
        if kind == INVENTORY:
            self.begin_steps(seconds)
            self.transcript.spend(f"O{inventories_json(self.modules.files)}\n".encode())
            return
        if kind == COVERAGE:
            self.begin_steps(seconds)
            self.transcript.step("S", self.edited_code.take_coverage(), "", "", "")
            return
        if kind == TESTS:
            self.reset(seed, "")
            self.interpreter.shared.touch()
            self.begin_steps(seconds)
            job = {**loads(body), "path": file, "setUpSeconds": seconds, "loadSeconds": self.load_seconds}
            job["coverage"] = self.modules.edited and self.edited_code.take_coverage
            run = TestRun(job, self.modules, self.transcript, self.output_bytes, self.watcher)
            run.run(self.scratch, self.asked_for)
            return
        if kind == SCRIPT and file is not None:
            code, typed, setting = loads(body)
            self.reset(seed, typed)
            self.begin_steps(seconds)
            self.answer(self.run_script, (file, code, setting))
            return
        if file is not None:
            self.reset(seed, None)
            self.load(file)
        elif self.load_error:
            self.transcript.step("L", "", "", "", self.load_error)
        if self.load_error:
            return
        self.begin_steps(seconds)
        if kind == STEPS:
            for source, setting, is_checked in loads(body):
                self.answer(self.steps.run, (source, setting), is_checked)
        else:
            self.run_calls(*loads(body))

    def reset(self, seed: int, typed: str | None) -> None:
        self.steps.end_case()
        self.load_error = ""
        self.modules.forget()
        # A case's garbage must neither run its `__del__` in the next one nor use up the next one's memory.
        collect()
        # What is left is the driver's or the standard library's, and need not be searched again.
        freeze()
        # Streams that nothing has disturbed serve the next case too.
        if self.was_stopped or self.has_finalizers or typed is not None or self.streams.are_changed():
            self.interpreter.connect(self.streams.renew(typed))
            self.was_stopped = False
        self.scratch.restore()
        self.streams.sink.room = self.output_bytes
        self.interpreter.begin_case(seed)

    def load(self, file: str) -> None:
        try:
            provided = {
                name: getattr(self.modules.load(path), name)
                for path, names in self.imports.items()
                for name in names
            }
            self.steps.begin_case(vars(self.modules.load(file)), provided)
        except ENDS_THE_JOB:
            raise
        except BaseException as error:
            self.load_error = describe(error, self.own_files)
        output, _ = self.streams.take()
        if output or self.load_error or self.transcript.stops:
            self.transcript.step("L", "", output, "", self.load_error)
        self.interpreter.reseed()

    def begin_steps(self, seconds: float) -> None:
        self.streams.sink.room = self.output_bytes
        self.transcript.write(b"R\n")
        self.host.arm(seconds)

    def unpack(self, body: bytes) -> Any:
        """New objects each time, so that code which changes its arguments affects no other call."""
        if PERSISTENT_ID not in body:
            return loads(body)
        unpickler = MemberUnpickler(BytesIO(body))
        unpickler.steps = self.steps
        return unpickler.load()

    def run_calls(self, name: str, times: int, copying: int, packed: bytes, growth: Any) -> None:
        if copying == COPY_ALL:
            copies = [self.unpack(packed) for _ in range(times)]
        else:
            copies = [self.unpack(packed)] * times
        calls = self.calls
        if growth:
            turns, packed_rules = growth
            lists, rules = [items for (items,) in copies[0]], [*map(self.unpack, packed_rules)]
            arguments = growing_arguments(lists, rules, turns, calls.encode, lambda: calls.latest)
        else:
            arguments = arguments_of(copies, copying)
        try:
            calls.run(self.steps.names_with(name), name, arguments, times, self.write_step)
        except ENDS_THE_JOB:
            raise
        except BaseException as raised:
            self.write_step("", describe(raised, self.own_files))

    def run_script(self, script: tuple[str, str | None, dict[str, Any]]) -> Any:
        path, source, setting = script
        code = self.modules.code_of(path) if source is None else compile_source(source, path)
        return run_program(path, code, setting, self.modules, self.streams, self.scratch, self.end_waiting)

    def end_waiting(self, program: list[Any]) -> NoReturn:
        """Answers for a program that is still running. Only a stop gets past its own `except:`."""
        if not self.transcript.stops:
            if self.watcher:
                self.watcher.report()
            self.write_step(self.encode(program))
        self.transcript.interrupt("input")

    def answer(self, action: Callable[[Any], Any], argument: Any, is_checked: bool = True) -> None:
        """Runs one step and writes what it did."""
        value = error = ""
        try:
            watcher = self.watcher
            result = watcher.run(action, argument, self.streams.stdout) if watcher else action(argument)
            if result is not None:
                value = self.encode(result) if is_checked else self.encode_unchecked(result)
        except ENDS_THE_JOB:
            raise
        except BaseException as raised:
            error = describe(raised, self.own_files)
        self.write_step(value, error)

    def write_step(self, value: str, error: str = "") -> None:
        output, stdout = self.streams.take()
        transcript = self.transcript
        if output or stdout or error or transcript.stops:
            transcript.step("S", value, output, stdout, error)
        elif value:
            transcript.spend(f"V{value}\n".encode())
        else:
            transcript.write(b"N\n")

    def encode_unchecked(self, value: Any) -> str:
        """A value that nothing checks hits no limit, and leaves room for those that are checked."""
        try:
            text = self.encode(value)
        except TooLarge:
            return opaque(value)
        return text if self.transcript.room - len(text) > self.transcript.job_bytes // 2 else opaque(value)


def exit_argument(error: SystemExit) -> str:
    text = message_of(error)
    return "" if text == "None" else text if text.lstrip("-").isdigit() or not text else repr(text)
