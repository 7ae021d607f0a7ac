"""Writes the lines that `read-answers.ts` reads. None waits in a buffer here, where a kill would lose it."""

from collections.abc import Collection
from sys import _getframe
from typing import NoReturn, Protocol

from .errors import Place, frames_json, places_above
from .stops import Stopped
from .values import quoted

# Code that catches a stop this often is in a loop around it.
MOST_IGNORED_STOPS = 20


class Host(Protocol):
    """What the driver needs from the place where it runs."""

    # Smaller differences in `work` may be chance.
    work_resolution: float

    def work(self) -> float:
        """The work done so far, in seconds."""
        ...

    def date_files(self, seconds: float, /) -> object:
        """Gives this time to the files that are changed from now on, if it can."""

    def write(self, line: bytes, /) -> object:
        """Puts a line where it will outlive this interpreter."""

    def arm(self, seconds: float, /) -> object:
        """Restarts the clock: the host kills the interpreter after this much CPU time."""

    def halt(self) -> object:
        """Kills the interpreter now, if it can. The stop is already written."""

    def lack_room(self) -> object:
        """The scratch folder's disk is full. Unless that is the job's own quota, no answer can be trusted."""

    def is_full(self) -> bool:
        """Whether to pause before the next job. The grader then sends the rest again."""
        ...

    def renew(self, next_job: int, modules: list[str], /) -> object:
        """The jobs from this one on need a Python in which no case has run. They may import `modules`."""


class Transcript:
    """One submission's side of the conversation."""

    def __init__(self, host: Host, own_files: Collection[str], job_bytes: int) -> None:
        self.host = host
        self.write = host.write
        self.own_files = own_files
        self.job_bytes = self.room = job_bytes
        self.stops = 0

    def begin_job(self) -> None:
        self.room = self.job_bytes
        self.stops = 0

    def step(self, mark: str, value: str, output: str, stdout: str, error: str) -> None:
        """`value` and `error` are JSON, or empty."""
        if self.stops:
            raise Stopped("")
        line = f'{mark}[{value or "null"},{quoted(output)},"{stdout}",{error or "null"}]\n'
        self.spend(line.encode())

    def missing_import(self, file: str, line: int, name: str, is_used: bool) -> None:
        self.spend(f"I[{quoted(file)},{line},{quoted(name[:200])},{int(is_used)}]\n".encode())

    def spend(self, line: bytes) -> None:
        self.room -= len(line)
        if self.room < 0:
            raise Stopped("value-size", "all the values of the case together")
        self.write(line)

    def stop(self, reason: str, detail: str, places: list[Place]) -> None:
        """Only the first stop of a job counts."""
        if not self.stops:
            frames = frames_json(places, self.own_files)
            self.write(f'X["{reason}",{quoted(detail[:200])},{frames}]\n'.encode())
        self.stops += 1

    def interrupt(self, reason: str, detail: str = "") -> NoReturn:
        """Stops from inside the student's code. It is on record before any `except:` can catch it."""
        self.stop(reason, detail, places_above(_getframe()))
        if self.stops > MOST_IGNORED_STOPS:
            self.host.halt()
        raise Stopped(reason)
