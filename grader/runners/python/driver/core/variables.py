"""Shows the variables that a line uses, without running any of the student's code."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from itertools import islice
from typing import Any

from .values import type_name

MOST_VARIABLES = 4
MOST_ITEMS = 8
MOST_CHARACTERS = 60
BRACKETS: dict[type, str] = {list: "[]", tuple: "()", set: "{}"}
# A plain string or a comment, which is passed over, or else a name with its attributes.
NAME = re.compile(r"""(?<![fF])("[^"]*"|'[^']*'|#.*)|(?<![\w.])([^\W\d]\w*(?:\.[^\W\d]\w*)*)""")
ABSENT = object()


def names_in(line: str) -> list[str]:
    return [name for _, name in NAME.findall(line) if name]


def variables(names: Iterable[str], scope: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Each name that holds data, with its value. Of `ship.shape.append`, that is `ship.shape`."""
    found: dict[str, str] = {}
    for dotted in names:
        name, *attributes = dotted.split(".")
        value = scope.get(name, ABSENT)
        for attribute in attributes:
            inner = attributes_of(value).get(attribute, ABSENT)
            if inner is ABSENT:
                break
            name, value = f"{name}.{attribute}", inner
        if is_data(value) and len(found) < MOST_VARIABLES:
            found[name[:MOST_CHARACTERS]] = shown(value)
    return list(found.items())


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


def written(value: Any, depth: int) -> str:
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
    most = MOST_ITEMS if depth else 0
    if kind is dict:
        pairs = islice(value.items(), most)
        items = [f"{written(key, depth - 1)}: {written(item, depth - 1)}" for key, item in pairs]
    else:
        items = [written(item, depth - 1) for item in islice(value, most)]
    if kind is set:
        items.sort()
    opening, closing = BRACKETS.get(kind, "{}")
    rest = ["…"] if len(value) > most else []
    comma = "," if kind is tuple and len(value) == 1 else ""
    return f"{opening}{', '.join(items + rest)}{comma}{closing}"
