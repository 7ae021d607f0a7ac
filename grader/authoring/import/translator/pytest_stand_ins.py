"""What cases that were imported from pytest or unittest need of them. It uses only the standard library."""

import io
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn

UNSET: Any = object()


class Failed(BaseException):
    """As in pytest, a test's own `except Exception` does not catch this."""


def fail(reason: str = "", **_: Any) -> NoReturn:
    raise Failed(reason or "The test failed.")


def skip(reason: str = "", **_: Any) -> NoReturn:
    raise Failed(f"The test could not go on. {reason}")


class raises:
    def __init__(self, expected: Any, *call: Any, match: Any = None, **words: Any) -> None:
        self.expected, self.pattern = expected, match
        if call:
            with self:
                call[0](*call[1:], **words)

    def __enter__(self) -> "raises":
        return self

    def __exit__(self, kind: Any, error: Any, _: Any) -> bool:
        if kind is None:
            kinds = self.expected if isinstance(self.expected, tuple) else (self.expected,)
            raise AssertionError(f"{' or '.join(one.__name__ for one in kinds)} was not raised.")
        if not issubclass(kind, self.expected):
            return False
        self.type, self.typename, self.value, self.exception = kind, kind.__name__, error, error
        return self.pattern is None or self.match(self.pattern)

    def match(self, pattern: Any) -> bool:
        assert re.search(pattern, str(self.value)), (
            f"The message {str(self.value)!r} does not match {pattern!r}."
        )
        return True


class warns:
    def __init__(self, expected: Any = Warning, match: Any = None) -> None:
        self.expected, self.pattern = expected, match or ""
        self.catcher = warnings.catch_warnings(record=True)

    def __enter__(self) -> Any:
        self.found = self.catcher.__enter__()
        warnings.simplefilter("always")
        return self.found

    def __exit__(self, kind: Any, *_: Any) -> None:
        self.catcher.__exit__(None, None, None)
        texts = [str(one.message) for one in self.found if issubclass(one.category, self.expected)]
        assert kind or any(re.search(self.pattern, one) for one in texts), "The warning was not given."


class approx:
    def __init__(self, expected: Any, rel: Any = None, abs: Any = None, nan_ok: bool = False) -> None:
        self.expected, self.rel, self.abs, self.nan_ok = expected, rel, abs, nan_ok

    def __repr__(self) -> str:
        return f"about {self.expected!r}"

    def __eq__(self, actual: Any) -> bool:
        expected = self.expected
        try:
            if isinstance(expected, Mapping):
                return set(actual.keys()) == set(expected) and all(
                    self.near(actual[key], expected[key]) for key in expected
                )
            if isinstance(expected, list | tuple):
                return len(actual) == len(expected) and all(map(self.near, actual, expected))
            return self.near(actual, expected)
        except (AttributeError, TypeError):
            return False

    def near(self, actual: Any, expected: Any) -> bool:
        if isinstance(expected, bool):
            return actual is expected
        if actual == expected:
            return True
        if expected != expected:
            return self.nan_ok and actual != actual
        if abs(expected) == float("inf"):
            return False
        relative = 0 if self.rel is None and self.abs is not None else 1e-6 if self.rel is None else self.rel
        return abs(actual - expected) <= max(
            relative * float(abs(expected)), 1e-12 if self.abs is None else self.abs
        )


def almost_equal(first: Any, second: Any, places: int | None = None, delta: Any = None) -> bool:
    if first == second:
        return True
    gap = abs(first - second)
    return round(gap, 7 if places is None else places) == 0 if delta is None else gap <= delta


def same_items(first: Any, second: Any) -> bool:
    left, right = list(first), list(second)
    return len(left) == len(right) and all(left.count(item) == right.count(item) for item in left)


def same_sequence(first: Any, second: Any) -> bool:
    return len(first) == len(second) and all(first[index] == second[index] for index in range(len(first)))


class Captured(NamedTuple):
    out: str
    err: str


class CaptureFixture:
    def __init__(self) -> None:
        self.streams = sys.stdout, sys.stderr = io.StringIO(), io.StringIO()

    def readouterr(self) -> Captured:
        captured = Captured(*[stream.getvalue() for stream in self.streams])
        for stream in self.streams:
            stream.seek(0)
            stream.truncate()
        return captured


class LogCapture:
    def __init__(self) -> None:
        self.logging = import_module("logging")
        self.records: list[Any] = []
        self.handler = self.logging.Handler()
        self.handler.emit = self.records.append
        self.handler.setFormatter(
            self.logging.Formatter("%(levelname)-8s %(name)s:%(filename)s:%(lineno)d %(message)s")
        )
        self.levels: list[tuple[Any, int]] = []
        self.logging.root.addHandler(self.handler)

    text = property(lambda self: "".join(self.handler.format(one) + "\n" for one in self.records))
    messages = property(lambda self: [one.getMessage() for one in self.records])
    record_tuples = property(lambda self: [(one.name, one.levelno, one.getMessage()) for one in self.records])

    def clear(self) -> None:
        self.records.clear()

    def set_level(self, level: Any, logger: str | None = None) -> None:
        source = self.logging.getLogger(logger)
        self.levels.append((source, source.level))
        source.setLevel(level)

    @contextmanager
    def at_level(self, level: Any, logger: str | None = None) -> Iterator[None]:
        self.set_level(level, logger)
        yield
        source, old = self.levels.pop()
        source.setLevel(old)

    def stop(self) -> None:
        self.logging.root.removeHandler(self.handler)
        for source, old in reversed(self.levels):
            source.setLevel(old)


class MonkeyPatch:
    def __init__(self) -> None:
        self.undoers: list[Callable[[], Any]] = []

    @classmethod
    def context(cls) -> "MonkeyPatch":
        return cls()

    def __enter__(self) -> "MonkeyPatch":
        return self

    def __exit__(self, *_: Any) -> None:
        self.undo()

    def setattr(self, target: Any, name: Any, value: Any = UNSET, raising: bool = True) -> None:
        if value is UNSET:
            from pkgutil import resolve_name

            owner, _, last = target.rpartition(".")
            target, name, value = resolve_name(owner), last, name
        if raising:
            getattr(target, name)
        old = vars(target).get(name, UNSET) if isinstance(target, type) else getattr(target, name, UNSET)
        setattr(target, name, value)
        self.undoers.append(lambda: delattr(target, name) if old is UNSET else setattr(target, name, old))

    def delattr(self, target: Any, name: str, raising: bool = True) -> None:
        if raising or hasattr(target, name):
            old = getattr(target, name)
            delattr(target, name)
            self.undoers.append(lambda: setattr(target, name, old))

    def setitem(self, mapping: MutableMapping[Any, Any], key: Any, value: Any) -> None:
        self.delitem(mapping, key, raising=False)
        mapping[key] = value

    def delitem(self, mapping: MutableMapping[Any, Any], key: Any, raising: bool = True) -> None:
        old = mapping.pop(key) if raising else mapping.pop(key, UNSET)
        self.undoers.append(lambda: mapping.pop(key, None) if old is UNSET else mapping.update({key: old}))

    def setenv(self, name: str, value: str) -> None:
        self.setitem(os.environ, name, str(value))

    def delenv(self, name: str, raising: bool = True) -> None:
        self.delitem(os.environ, name, raising)

    def syspath_prepend(self, path: Any) -> None:
        self.setattr(sys, "path", [str(path), *sys.path])

    def chdir(self, path: Any) -> None:
        old = os.getcwd()
        os.chdir(path)
        self.undoers.append(lambda: os.chdir(old))

    def undo(self) -> None:
        while self.undoers:
            self.undoers.pop()()


def mocker() -> Any:
    """The fixture of pytest-mock, whose patches start at once."""
    mock = import_module("unittest.mock")

    def starting(patch: Any) -> Any:
        return lambda *given, **words: patch(*given, **words).start()

    def spy(owner: Any, name: str) -> Any:
        return mock.patch.object(owner, name, side_effect=getattr(owner, name), autospec=True).start()

    patch = starting(mock.patch)
    patch.object, patch.dict = starting(mock.patch.object), starting(mock.patch.dict)
    return SimpleNamespace(**{**vars(mock), "patch": patch, "spy": spy, "stopall": mock.patch.stopall})


def mktemp(name: str = "tmp", **_: Any) -> Any:
    from pathlib import Path

    path = Path(f"{name}{len(os.listdir())}").absolute()
    path.mkdir()
    return path


class LocalPath(str):
    """The older kind of path that the fixture `tmpdir` gives."""

    def join(self, *parts: str) -> "LocalPath":  # pyright: ignore
        return LocalPath(os.path.join(self, *parts))

    __truediv__ = join
    strpath = property(str)

    def mkdir(self, name: str) -> "LocalPath":
        os.mkdir(self / name)
        return self / name

    def __getattr__(self, name: str) -> Any:
        from pathlib import Path

        return getattr(
            Path(self), {"write": "write_text", "read": "read_text", "check": "exists"}.get(name, name)
        )


def check_equal(first: Any, second: Any) -> None:
    assert first == second, f"{first!r} is not {second!r}"


def run_test(test: Callable[[], None]) -> None:
    """Runs a test that is a whole program, for which an early exit must not count as a pass."""
    try:
        test()
    except SystemExit:
        raise AssertionError("The program exited before the test was over.") from None


class WarningsRecorder(list[Any]):
    def __init__(self) -> None:
        self.list, self.stop = self, (catcher := warns()).catcher.__exit__
        catcher.__enter__()
        warnings.showwarning = lambda *parts: self.append(warnings.WarningMessage(*parts))  # pyright: ignore

    def pop(self, kind: Any = Warning) -> Any:
        return super().pop([issubclass(one.category, kind) for one in self].index(True))
