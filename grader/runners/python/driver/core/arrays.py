"""Gives numpy's and pandas' values as plain ones, where the assignment has those packages."""

import sys
from typing import Any

loaded = sys.modules


def is_number(value: object) -> bool:
    numpy = loaded.get("numpy")
    return numpy is not None and issubclass(type(value), (numpy.integer, numpy.float32, numpy.bool_))


def is_array(value: object, name: str) -> bool:
    """A namesake or a subclass is none: reading it would run the student's code."""
    module = loaded.get("numpy" if name == "ndarray" else "pandas")
    return name in ("ndarray", "Series", "DataFrame") and type(value) is getattr(module, name, None)


def plain_array(value: Any, name: str) -> Any:
    """An array is its lists, and a data frame a dict of its columns. Rows that have labels make a dict."""
    if name == "ndarray":
        return value.tolist()
    if name == "DataFrame":
        return {label: plain_array(column, "Series") for label, column in value.items()}
    labels = value.index.tolist()
    items = [plain_item(item) for item in value.tolist()]
    is_labelled = labels != list(range(len(labels))) and value.index.is_unique
    return dict(zip(map(plain_item, labels), items, strict=True)) if is_labelled else items


def plain_item(item: Any) -> Any:
    pandas = loaded["pandas"]
    if item is pandas.NA or item is pandas.NaT:
        return None
    return item.to_pydatetime(warn=False) if type(item) is pandas.Timestamp else item
