"""Answers the many plain calls that a judge makes, with little work for each."""

from collections.abc import Iterable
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

    def encode(self, value: Any) -> str:
        kind = type(value)
        # A pair of ints, which the encoder is quickest with.
        if kind is tuple and len(value) == 2 and type(value[0]) is int:
            return self.encoder.encode(value)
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
    for repeats in zip(*copies, strict=True):
        if copying != COPY_LISTS:
            yield from repeats
            continue
        for arguments in repeats:
            yield [item[:] if type(item) is list else item for item in arguments]
