"""Numbers a case's objects as it meets them, so that no set's order, `id` or repr depends on an address."""

import builtins
import re
from _weakref import ref
from collections.abc import Callable, Mapping
from functools import partial
from sys import _getframe

from .built_in_types import replace_member

USES_ID = re.compile(rb"\bid\s*\(|[=(]\s*id\s*[,)]")
FIRST_ADDRESS = 0x7F00_0000_0000


class Identities:
    """It serves the classes that are made from now on. `hold` is told if it must keep an object alive."""

    def __init__(self, files: Mapping[str, bytes], hold: Callable[[], object]) -> None:
        self.hold = hold
        self.count = self.first_address = 0
        self.numbers: dict[int, tuple[int, object]] = {}
        numbers = self.numbers

        def object_hash(item: object) -> int:
            return (numbers.get(id(item)) or self.enrol(item))[0]

        def address(item: object) -> int:
            return self.first_address + 16 * object_hash(item)

        def object_repr(item: object) -> str:
            name = type.__repr__(type(item)).removeprefix("<class '").removesuffix("'>")
            return f"<{name} object at {address(item):#x}>"

        def own_id(item: object, /) -> int:
            return address(item) if _getframe(1).f_code.co_filename in files else id(item)

        replace_member(object, "__hash__", object_hash)
        replace_member(object, "__repr__", object_repr)
        # `copy.deepcopy` calls it for every item, so other work keeps the quick one.
        if any(map(USES_ID.search, files.values())):
            builtins.__dict__["id"] = staticmethod(own_id)

    def restart(self, seed: int) -> None:
        self.count, self.first_address = 0, FIRST_ADDRESS + 16 * seed

    def enrol(self, item: object) -> tuple[int, object]:
        """An address serves again once its object is gone, so the number must go with it."""
        try:
            keeper = ref(item, partial(self.numbers.pop, id(item)))
        except TypeError:
            keeper = item
            self.hold()
        self.count += 1
        entry = self.numbers[id(item)] = (self.count, keeper)
        return entry
