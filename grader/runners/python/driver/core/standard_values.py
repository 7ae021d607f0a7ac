"""Writes the standard library's other plain types as JSON. A namesake of one does not count."""

import sys
from collections.abc import Callable
from json.encoder import encode_basestring_ascii as quoted
from typing import Any

CLOCK = ("hour", "minute", "second", "microsecond")
TIME_PARTS = {
    "date": ("year", "month", "day"),
    "time": CLOCK,
    "datetime": ("year", "month", "day", *CLOCK),
    "timedelta": ("days", "seconds", "microseconds"),
}
NUMBERS = {"Fraction": "fractions", "Decimal": "decimal", "complex": "builtins"}
VIEWS = (type({}.keys()), type({}.items()))
NAMES = frozenset([*TIME_PARTS, *NUMBERS, "bytes", "bytearray", "dict_keys", "dict_items"])

loaded = sys.modules


def standard_value(value: Any, name: str, encode: Callable[[Any], str]) -> str | None:
    """For a value whose type has one of `NAMES`."""
    kind = type(value)
    if kind is bytes or kind is bytearray:
        return f'{{"bytes":{encode(value.decode("latin-1"))}}}'
    if kind in VIEWS:
        return f'{{"object":{quoted(name)},"equal":{{"set":{encode(list(value))}}}}}'
    if kind is not getattr(loaded.get(NUMBERS.get(name, "datetime")), name, None):
        return None
    if name in TIME_PARTS:
        parts = [getattr(value, part) for part in TIME_PARTS[name]]
        return None if getattr(value, "tzinfo", None) else f'{{"time":"{name}","parts":{parts}}}'
    try:
        near = float(value.real)
        plain = int(value.real) if near.is_integer() else near
        if value.imag:
            return None
    except (ValueError, ArithmeticError):
        return None
    return f'{{"object":"{name}","{"equal" if value == plain else "near"}":{encode(plain)}}}'
