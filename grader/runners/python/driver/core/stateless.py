"""Finds out when a module is still exactly what importing it again would give, which saves doing so."""

import re
from collections.abc import Mapping
from operator import is_
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType, NoneType
from typing import Any

from .errors import HEAP_TYPE

# Without these, importing a file can change nothing outside it, and cannot depend on chance.
REACHES_OUT = re.compile(rb"\b(import|__import__|__builtins__|exec|eval|open)\b")
UNCHANGING = (NoneType, bool, int, float, str, bytes, range, GetSetDescriptorType, MemberDescriptorType)
NOT_STATE = ("__builtins__", "__annotations__")
MOST_PARTS = 1000


class StatelessModule:
    """A module of functions, plain classes and constants. Only binding a name can give it any state."""

    def __init__(self, path: str, names: dict[str, Any]) -> None:
        self.path = path
        self.names = names
        self.namespaces: list[tuple[Mapping[str, Any], list[str], list[Any]]] = []
        self.attributes: list[dict[str, Any]] = []
        self.seen: set[int] = set()

    @staticmethod
    def of(path: str, source: bytes, names: dict[str, Any]) -> "StatelessModule | None":
        """Call it right after the import. None if anything in the module could change unseen."""
        module = StatelessModule(path, names)
        try:
            return module if not REACHES_OUT.search(source) and module.watch(names) else None
        except (RecursionError, ValueError):
            return None

    def is_unchanged(self) -> bool:
        for namespace, keys, values in self.namespaces:
            if list(namespace) != keys or not all(map(is_, namespace.values(), values)):
                return False
        return not any(self.attributes)

    def watch(self, namespace: Mapping[str, Any]) -> bool:
        self.namespaces.append((namespace, list(namespace), list(namespace.values())))
        return all(self.is_fixed(value) for name, value in namespace.items() if name not in NOT_STATE)

    def is_fixed(self, value: Any) -> bool:
        kind = type(value)
        if any(kind is plain for plain in UNCHANGING) or id(value) in self.seen:
            return True
        self.seen.add(id(value))
        if len(self.seen) > MOST_PARTS:
            return False
        if kind is tuple or kind is frozenset:
            parts = value
        elif kind is FunctionType:
            self.attributes.append(value.__dict__)
            # The cell behind `super()` cannot be rebound. Any other could be, by `nonlocal`.
            if value.__globals__ is not self.names or value.__code__.co_freevars not in ((), ("__class__",)):
                return False
            parts = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        elif kind is staticmethod or kind is classmethod:
            parts = [value.__func__]
        elif kind is property:
            parts = [value.fget, value.fset, value.fdel]
        elif kind is type:
            if not value.__flags__ & HEAP_TYPE:
                return True
            return self.watch(vars(value)) and all(map(self.is_fixed, value.__bases__))
        else:
            return False
        return all(map(self.is_fixed, parts))
