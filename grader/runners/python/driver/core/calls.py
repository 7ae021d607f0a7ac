"""Answers the many plain calls that a judge makes, with little work for each."""

from collections.abc import Iterable
from itertools import chain
from marshal import dumps
from typing import Any

from .stops import Stopped
from .values import Encoder

COPY_NOTHING, COPY_LISTS, COPY_ALL = range(3)
# Later versions also write which parts are the same object, so equal values would differ.
MARSHAL_VERSION = 2
LONGEST_KEY = 200
MOST_KNOWN = 5000


class KnownValues:
    """Finds small tuples and lists again by their `marshal` bytes, which tell True from 1."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.texts: dict[bytes, str] = {}
        self.pairs: dict[tuple[int, int], bytes] = {}

    def line_of(self, value: Any) -> bytes:
        """The transcript's line for a call that only returned this value."""
        if type(value) is tuple and len(value) == 2 and type(value[0]) is int is type(value[1]):
            line = self.pairs.get(value)
            if line is None:
                line = f"V{self.encoder.encode(value)}\n".encode()
                if len(line) <= LONGEST_KEY and len(self.pairs) < MOST_KNOWN:
                    self.pairs[value] = line
            return line
        return f"V{self.encode(value)}\n".encode()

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


def arguments_of(copies: list[Any], copying: int) -> Iterable[list[Any]]:
    """Each call's arguments in turn. `copies` holds all the lists of arguments, once for each repeat."""
    calls = chain.from_iterable(zip(*copies, strict=True))
    if copying != COPY_LISTS:
        return calls
    return (
        [arguments[0][:]]
        if len(arguments) == 1 and type(arguments[0]) is list
        else [item[:] if type(item) is list else item for item in arguments]
        for arguments in calls
    )
