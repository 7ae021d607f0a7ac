"""The standard streams that student code sees."""

import sys
from collections.abc import Callable
from contextlib import suppress
from io import BufferedIOBase, BytesIO, TextIOWrapper
from typing import Any, NoReturn

Stop = Callable[[str], NoReturn]

UNLIMITED = 1 << 62

system = vars(sys)


class Sink(BufferedIOBase):
    """Keeps what is printed, up to the limit."""

    # A plain attribute: every print looks at it, and the inherited property is slow.
    closed = False  # pyright: ignore[reportIncompatibleMethodOverride, reportAssignmentType]
    name = "<stdout>"

    def __init__(self, stop: Stop) -> None:
        self.chunks: list[bytes] = []
        self.room = 0
        self.stop = stop

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        chunk = data if type(data) is bytes else bytes(memoryview(data))
        self.room -= len(chunk)
        if self.room < 0:
            self.stop("output")
        self.chunks.append(chunk)
        return len(chunk)

    def fileno(self) -> int:
        return 1

    # It has nothing to do, and is called after every step: a built-in costs far less than a method.
    flush = staticmethod(type(None))  # pyright: ignore

    def close(self) -> None:
        vars(self)["closed"] = True


class Discard(BufferedIOBase):
    """Standard error, where the case does not look at it."""

    name = "<stderr>"

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        return len(data)

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        pass


class Keyboard(BufferedIOBase):
    """Standard input. It stops the case if it is read while nobody is typing."""

    name = "<stdin>"

    def __init__(self, stop: Stop, printed: Callable[[], int]) -> None:
        self.stop = stop
        self.printed = printed
        self.typed: BytesIO | None = None
        self.is_used = False
        # Or else what one step leaves unread would wait in a buffer for the next.
        self.is_by_line = True
        self.is_noting = False
        # For each line that was read while noting, how many bytes had been printed by then.
        self.reads: list[int] = []
        # Called in place of giving the end of the input.
        self.on_waiting: Callable[[], NoReturn] | None = None

    def type(self, text: str | None) -> None:
        self.typed = None if text is None else BytesIO(text.encode())
        self.is_used |= text is not None

    def readable(self) -> bool:
        return True

    def read(self, size: int | None = -1) -> bytes:
        return self.take(BytesIO.read, size)

    def read1(self, size: int = -1) -> bytes:
        return self.take(BytesIO.readline if self.is_by_line else BytesIO.read, size)

    def take(self, read: Callable[[BytesIO, int | None], bytes], size: int | None) -> bytes:
        if self.typed is None:
            self.stop("input")
        data = read(self.typed, size)
        if self.on_waiting and size and not data:
            self.on_waiting()
        if self.is_noting:
            self.reads += [self.printed()] * data.count(b"\n")
        return data

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        pass


class Streams:
    """Installs new streams for each case, and hands over what each step printed."""

    # Code that has imported `sys` can change a stream in ways that do not show.
    are_in_reach = False

    def __init__(self, stop: Stop) -> None:
        self.stop = stop
        self.sink = Sink(stop)
        self.renew(None)

    def renew(self, typed: str | None) -> dict[str, Any]:
        """New streams, as entries for `sys`."""
        # The old stream flushes as it is collected, which must not stop this case.
        self.sink.room = UNLIMITED
        self.sink = Sink(self.stop)
        self.stdout = TextIOWrapper(self.sink, "utf-8", "surrogateescape", "\n")  # pyright: ignore
        # `print` looks this up for every item and separator. Bound once, it prints a fifth faster.
        self.stdout.write = self.stdout.write
        self.keyboard = Keyboard(self.stop, self.printed)
        self.keyboard.type(typed)
        self.stdin = stdin = TextIOWrapper(self.keyboard, "utf-8")  # pyright: ignore
        stderr = TextIOWrapper(Discard(), "utf-8", "backslashreplace")  # pyright: ignore
        return {
            "stdin": stdin,
            "stdout": self.stdout,
            "stderr": stderr,
            "__stdin__": stdin,
            "__stdout__": self.stdout,
            "__stderr__": stderr,
        }

    def are_changed(self) -> bool:
        is_replaced = system.get("stdout") is not self.stdout or system.get("stdin") is not self.stdin
        return is_replaced or self.keyboard.is_used or self.are_in_reach

    def printed(self) -> int:
        """How many bytes this step has printed so far."""
        with suppress(ValueError):
            self.stdout.flush()
        return sum(map(len, self.sink.chunks))

    def take(self) -> tuple[str, str]:
        """What was printed since the last call, and "closed" or "replaced" if that is why nothing was."""
        try:
            self.stdout.flush()
        except ValueError:
            pass
        current = system.get("stdout")
        is_replaced = current is not self.stdout
        if not (is_replaced or self.sink.chunks or self.sink.closed):
            return "", ""
        # Wrapping sys.stdout.buffer again, to choose an encoding, is a common and harmless habit.
        if is_replaced and type(current) is TextIOWrapper and not self.sink.closed:
            try:
                is_replaced = current.buffer is not self.sink
                current.flush()
            except (ValueError, OSError):
                pass
        chunks = self.sink.chunks
        if not chunks:
            return "", "replaced" if is_replaced else "closed" if self.sink.closed else ""
        output = b"".join(chunks).decode("utf-8", "replace")
        chunks.clear()
        return output, ""
