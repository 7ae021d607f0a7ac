"""Writes a student's value as JSON, by type and content, without running any of their code."""

from collections.abc import Collection
from enum import Enum
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

from .arrays import is_array, is_number, plain_array
from .standard_values import NAMES, standard_value
from .stops import Stopped

SAFE_INTEGER = 2**53 - 1
SEQUENCES: dict[type, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ('{"tuple":[', "]}"),
    set: ('{"set":[', "]}"),
    frozenset: ('{"set":[', "]}"),
}
BASES = (str, int, float, dict, *SEQUENCES)
DATA = (*BASES, Enum)
SMALL = 16
SMALL_PAIRS = [[f'{{"tuple":[{x},{y}]}}' for y in range(SMALL)] for x in range(SMALL)]

# A metaclass can answer for `__name__`; the descriptor on `type` cannot be fooled.
type_name = vars(type)["__name__"].__get__


def opaque(value: object) -> str:
    """A value known only by its type."""
    return f'{{"object":{quoted(type_name(type(value))[:200])}}}'


class TooLarge(Stopped):
    """Gathers the containers that it passes on its way out, to tell a loop from mere size."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.path: set[int] = set()

    def leave(self, container: object) -> None:
        if id(container) in self.path:
            self.reason, self.detail = "value-depth", "it contains itself"
        self.path.add(id(container))


class Encoder:
    """Encodes one value at a time, within the limits on size and depth."""

    def __init__(self, size: int, depth: int, provided_names: Collection[str]) -> None:
        self.size = self.room = size
        self.depth = depth
        self.provided_names = provided_names

    def encode(self, value: Any) -> str:
        kind = type(value)
        if kind is str and len(value) <= self.size:
            return quoted(value)
        if kind is bool:
            return "true" if value else "false"
        self.room = self.size
        return self.item(value, self.depth)

    def item(self, value: Any, depth: int) -> str:
        kind = type(value)
        # Most of what is returned is coordinates, so these skip the general path.
        if kind is tuple and len(value) == 2 and depth and self.room >= 2:
            x, y = value
            if type(x) is int and type(y) is int and 0 <= x < SMALL and 0 <= y < SMALL:
                self.room -= 2
                return SMALL_PAIRS[x][y]
        if kind is int:
            return f"{value}" if -SAFE_INTEGER <= value <= SAFE_INTEGER else self.large_integer(value)
        if kind is str:
            self.spend(len(value))
            return quoted(value)
        if kind is bool:
            return "true" if value else "false"
        if kind is tuple or kind is list:
            return self.container(value, kind, depth)
        return "null" if value is None else self.unusual(value, depth)

    def container(self, value: Any, base: Any, depth: int) -> str:
        try:
            if depth == 0:
                raise TooLarge("value-depth")
            self.spend(base.__len__(value))
            item = self.item
            depth -= 1
            if base is dict:
                pairs = [f"[{item(key, depth)},{item(entry, depth)}]" for key, entry in dict.items(value)]
                return '{"dict":[' + ",".join(pairs) + "]}"
            parts = [item(entry, depth) for entry in base.__iter__(value)]
        except TooLarge as excess:
            excess.leave(value)
            raise
        if base is set or base is frozenset:
            parts.sort()
        opening, closing = SEQUENCES[base]
        return f"{opening}{','.join(parts)}{closing}"

    def unusual(self, value: Any, depth: int) -> str:
        kind = type(value)
        name = type_name(kind)
        if not issubclass(kind, DATA):
            if is_number(value):
                return self.item(value.item(), depth)
            if is_array(value, name):
                if value.size > self.room:
                    raise TooLarge("value-size")
                return f'{{"object":"{name}","equal":{self.item(plain_array(value, name), depth)}}}'
            known = name in NAMES and standard_value(value, name, lambda part: self.item(part, depth))
            return known or opaque(value)
        base = next((base for base in BASES if issubclass(kind, base)), None)
        # A member of the student's own `class Result(str, Enum)` is a str to any Python caller.
        if issubclass(kind, Enum) and (base is None or name in self.provided_names):
            member = object.__getattribute__(value, "__dict__").get("_name_")
            if type(member) is str:
                return f'{{"enum":{quoted(name[:200])},"member":{quoted(member[:200])}}}'
        if base is None:
            return opaque(value)
        if base is str:
            return self.item(str.__str__(value), depth)
        if base is int:
            return self.item(int.__int__(value), depth)
        if base is float:
            return f'{{"float":"{float.__repr__(value)}"}}'
        return self.container(value, base, depth)

    def large_integer(self, value: int) -> str:
        # `str` refuses an int of more than 4,300 digits; Decimal does not.
        from decimal import Decimal

        self.spend(value.bit_length() * 3 // 10)
        return f'{{"int":"{Decimal(value):f}"}}'

    def spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise TooLarge("value-size")
