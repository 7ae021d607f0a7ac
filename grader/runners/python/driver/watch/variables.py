"""Shows values, without running any of the student's code."""

from collections.abc import Callable
from enum import Enum
from itertools import islice
from typing import Any

from ..core.values import type_name

MOST_ITEMS = 8
MOST_CHARACTERS = 60
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}"}


def attributes_of(value: Any) -> dict[str, Any]:
    try:
        attributes = object.__getattribute__(value, "__dict__")
    except Exception:
        return {}
    return attributes if type(attributes) is dict else {}


def is_data(value: Any) -> bool:
    kind = type(value)
    return value is None or kind in (bool, int, float, str, list, tuple, set, dict) or issubclass(kind, Enum)


def shown(value: Any) -> str:
    text = written(value, 3)
    return text if len(text) <= MOST_CHARACTERS else f"{text[: MOST_CHARACTERS - 1]}…"


def written(
    value: Any, depth: int, most_items: int = MOST_ITEMS, known: Callable[[Any], str | None] | None = None
) -> str:
    """As Python source. `known` comes first, for the value and for each of its parts."""
    if known and (text := known(value)):
        return text
    kind = type(value)
    if kind is str:
        return repr(value[:MOST_CHARACTERS])
    if value is None or kind is bool or kind is float or (kind is int and value.bit_length() < 200):
        return repr(value)
    if issubclass(kind, Enum) and type(member := attributes_of(value).get("_name_")) is str:
        return f"{type_name(kind)}.{member}"
    if kind is not dict and kind not in BRACKETS:
        return f"<{type_name(kind)}>"
    if kind is set and not value:
        return "set()"
    most, inner = most_items if depth else 0, (depth - 1, most_items, known)
    if kind is dict:
        pairs = islice(value.items(), most)
        items = [f"{written(key, *inner)}: {written(item, *inner)}" for key, item in pairs]
    else:
        items = [written(item, *inner) for item in islice(value, most)]
    if kind is set:
        items.sort()
    opening, closing = BRACKETS.get(kind, "{}")
    rest = ["…"] if len(value) > most else []
    comma = "," if kind is tuple and len(value) == 1 else ""
    return f"{opening}{', '.join(items + rest)}{comma}{closing}"
