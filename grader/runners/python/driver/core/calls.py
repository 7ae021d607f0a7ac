"""Answers the many plain calls that a judge makes, with little work for each."""

from collections.abc import Callable, Iterable
from itertools import chain, repeat
from marshal import dumps
from typing import Any

from .stops import Stopped
from .streams import Streams, system
from .transcript import Transcript
from .values import Encoder

COPY_NOTHING, COPY_LISTS, COPY_ALL = range(3)
# Later versions also write which parts are the same object, so equal values would differ.
MARSHAL_VERSION = 2
LONGEST_KEY = 200
MOST_KNOWN = 5000


class KnownValues:
    """Finds the JSON of small tuples and lists again by their `marshal` bytes, which tell True from 1."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.texts: dict[bytes, str] = {}

    def encode(self, value: Any) -> str:
        kind = type(value)
        try:
            if kind is tuple:
                return self.texts.get(key := dumps(value, MARSHAL_VERSION)) or self.learn(key, value)
            if kind is list and 0 < len(value) * LONGEST_KEY <= self.encoder.size and type(value[0]) is list:
                get = self.texts.get
                parts = [get(key := dumps(item, MARSHAL_VERSION)) or self.learn(key, item) for item in value]
                return f"[{','.join(parts)}]"
        except (ValueError, Stopped):
            pass
        return self.encoder.encode(value)

    def learn(self, key: bytes, value: Any) -> str:
        """Raises for a value that must go the usual way."""
        if len(key) > LONGEST_KEY or len(self.texts) > MOST_KNOWN:
            raise ValueError
        # Inside a list, so that it is known to be within the limit on depth there too.
        text = self.encoder.encode([value])[1:-1]
        # `marshal` writes every kind of buffer as it writes bytes.
        if '"bytes"' not in text and '"object"' not in text:
            self.texts[key] = text
        return text


class Calls:
    """The repeats of one call are written together: a kill among them still names the right arguments."""

    def __init__(self, encoder: Encoder, streams: Streams, transcript: Transcript) -> None:
        self.encode = KnownValues(encoder).encode
        self.streams = streams
        self.transcript = transcript
        self.pairs: dict[tuple[int, int], str] = {}
        # The JSON of what the last call returned.
        self.latest = ""

    def run(
        self,
        names: dict[str, Any],
        name: str,
        calls: Iterable[list[Any]],
        times: int,
        write_step: Callable[[str], object],
    ) -> None:
        """Raises what a call raises. `write_step` takes the value of a call that did more than return it."""
        transcript, pairs, encode, stdout = self.transcript, self.pairs, self.encode, self.streams.stdout
        flush, printed = stdout.flush, self.streams.sink.chunks
        texts: list[str] = []
        left = times
        try:
            for arguments in calls:
                value = names[name](*arguments)
                if type(value) is tuple and len(value) == 2 and type(value[0]) is int is type(value[1]):
                    text = pairs.get(value) or self.learn_pair(value)
                else:
                    text = encode(value)
                self.latest = text
                room = transcript.room - len(text) - 2
                try:
                    flush()
                except ValueError:
                    room = -1
                if printed or room < 0 or transcript.stops or system.get("stdout") is not stdout:
                    self.write(texts)
                    write_step(text)
                else:
                    transcript.room = room
                    texts.append(text)
                if not (left := left - 1):
                    left = times
                    self.write(texts)
        finally:
            self.write(texts)

    def learn_pair(self, pair: tuple[int, int]) -> str:
        text = self.encode(pair)
        if len(text) <= LONGEST_KEY and len(self.pairs) < MOST_KNOWN:
            self.pairs[pair] = text
        return text

    def write(self, texts: list[str]) -> None:
        if texts and not self.transcript.stops:
            lines = "\nV".join(texts)
            texts.clear()
            self.transcript.write(f"V{lines}\n".encode())


def arguments_of(copies: list[Any], copying: int) -> Iterable[list[Any]]:
    """Each call's arguments in turn. `copies` holds all the lists of arguments, once for each repeat."""
    if copying != COPY_LISTS:
        return chain.from_iterable(zip(*copies, strict=True))
    return chain.from_iterable(with_new_lists(arguments, len(copies)) for arguments in copies[0])


def with_new_lists(arguments: list[Any], times: int) -> Iterable[Any]:
    columns = [map(list, repeat(it, times)) if type(it) is list else repeat(it, times) for it in arguments]
    return zip(*columns, strict=True) if columns else repeat((), times)
