"""Follows the protocol's `Growth`, so that turns which each need the answer before them share one job."""

from collections.abc import Callable, Iterator
from typing import Any

Swaps = list[tuple[list[Any], list[Any]]]


def growing_arguments(
    lists: list[list[Any]],
    rules: list[Any],
    turns: int,
    encode: Callable[[Any], str],
    latest: Callable[[], str],
) -> Iterator[list[Any]]:
    """Each call's arguments in turn. `latest` gives the JSON of what the last call returned."""
    tables = [({encode(value): item for value, item in appends}, swaps) for appends, swaps in rules]
    for _ in range(turns):
        goes_on = True
        for items, (appends, swaps) in zip(lists, tables, strict=True):
            yield [items[:]]
            goes_on &= latest() in appends and grow(items, appends.pop(latest()), swaps)
        if not goes_on:
            return


def grow(items: list[Any], item: Any, swaps: Swaps) -> bool:
    """False if the list is then complete."""
    items.append(item)
    for old, new in swaps:
        if item in old and all(part in items for part in old):
            for part, replacement in zip(old, new, strict=True):
                items[items.index(part)] = replacement
            return not all(replacements[0] in items for _, replacements in swaps)
    return True
