"""Tells whether anything has changed in what a submission's modules made as they ran."""

import gc
import types
from collections.abc import Collection
from contextlib import suppress
from enum import Enum
from gc import get_referents, is_tracked
from itertools import chain
from operator import is_
from typing import Any

HEAP_TYPE = 1 << 9
MOST_OBJECTS = 5000
ATOMS = (type(None), type(...), bool, int, float, complex, str, bytes, range, types.CodeType)
# All that can change in these shows in their referents, sizes and keys. A set remembers where it last popped.
TRANSPARENT = (
    *(dict, list, tuple, frozenset, property, staticmethod, classmethod),
    *(types.ModuleType, types.FunctionType, types.MethodType, types.BuiltinFunctionType, types.CellType),
    *(types.GetSetDescriptorType, types.MemberDescriptorType, types.MappingProxyType),
    *(types.GenericAlias, types.UnionType, types.DynamicClassAttribute),
)
# Their objects only describe modules and classes.
DESCRIBING = frozenset(["_frozen_importlib", "importlib._bootstrap", "dataclasses", "enum", "typing"])

# By identity, since comparing two classes could run a student's metaclass.
ATOM_IDS, TRANSPARENT_IDS = frozenset(map(id, ATOMS)), frozenset(map(id, TRANSPARENT))
type_flags = vars(type)["__flags__"].__get__
module_of = vars(type)["__module__"].__get__


class Fingerprint:
    """Every reference that some objects hold."""

    def __init__(self, objects: list[Any]) -> None:
        self.objects = objects
        self.dicts = [item for item in objects if type(item) is dict]
        self.containers = [item for item in objects if type(item) is list] + self.dicts
        self.sizes = list(map(len, self.containers))
        self.parts = self.current_parts()

    def current_parts(self) -> list[Any]:
        parts = get_referents(*self.objects)
        parts += chain.from_iterable(self.dicts)
        return parts

    def is_unchanged(self) -> bool:
        if list(map(len, self.containers)) != self.sizes:
            return False
        parts = self.current_parts()
        return len(parts) == len(self.parts) and all(map(is_, parts, self.parts))


def fingerprint_of(modules: Collection[types.ModuleType]) -> Fingerprint | None:
    """Of all that the modules made since `gc.freeze()`. None if any of it could change unseen."""
    new = set(map(id, gc.get_objects()))
    found: dict[int, Any] = {}
    waiting: list[Any] = [*modules]
    while waiting:
        item = waiting.pop()
        kind = type(item)
        is_class = issubclass(kind, type)
        is_static = is_class and not type_flags(item) & HEAP_TYPE
        # What is older belongs to the standard library, and running the modules would not renew it.
        is_old = is_static or (is_tracked(item) and id(item) not in new)
        if id(kind) in ATOM_IDS or is_old or id(item) in found:
            continue
        if not is_class and id(kind) not in TRANSPARENT_IDS:
            if not only_describes(kind):
                return None
            # Asking for it moves the attributes into a new dict, whose keys can be seen.
            with suppress(AttributeError):
                waiting.append(object.__getattribute__(item, "__dict__"))
                new.add(id(waiting[-1]))
        found[id(item)] = item
        waiting += get_referents(item)
        if len(found) + len(waiting) > MOST_OBJECTS:
            return None
    return Fingerprint(list(found.values()))


def only_describes(kind: type) -> bool:
    module = module_of(kind)
    return issubclass(kind, Enum) or (type(module) is str and module in DESCRIBING)
