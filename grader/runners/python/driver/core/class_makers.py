"""`dataclass` and `namedtuple` write source and compile it. A module runs for every case, so that is kept."""

import collections
import dataclasses
from functools import lru_cache
from typing import Any

compiled = lru_cache(64)(compile)


def run_source(source: str, *namespaces: Any) -> None:
    exec(compiled(source, "<string>", "exec"), *namespaces)


def evaluate_source(source: str, *namespaces: Any) -> Any:
    return eval(compiled(source, "<string>", "eval"), *namespaces)


def compile_once() -> None:
    dataclasses.__dict__.update(exec=run_source)
    collections.__dict__.update(eval=evaluate_source)
