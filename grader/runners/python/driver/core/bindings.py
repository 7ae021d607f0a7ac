"""Tells the names that a file gives meanings of its own, so that a student's `map` is not Python's."""

from typing import Any

LineAndColumn = tuple[int, int]


class Bindings:
    """The names that one module, class, function or comprehension binds."""

    def __init__(self, kind: str, outer: "Bindings | None", owner: dict[str, Any] | None) -> None:
        self.kind = kind
        self.outer = outer
        # The definition whose code this is.
        self.owner = owner
        self.bound: dict[str, LineAndColumn] = {}
        self.defined: set[str] = set()

    def bind(self, name: str, at: LineAndColumn) -> None:
        if name not in self.bound or at < self.bound[name]:
            self.bound[name] = at

    def binding(self, name: str, at: LineAndColumn) -> str:
        """Whether a name is a `definition` or a `variable` here. Otherwise it is imported or built in."""
        scope, is_deferred = self, False
        while scope:
            is_visible = scope is self or scope.kind != "class"
            # Outside a function, `max = max(sizes)` calls Python's own.
            is_in_force = is_deferred or scope.kind not in ("module", "class")
            if is_visible and name in scope.bound and (is_in_force or scope.bound[name] <= at):
                return "definition" if name in scope.defined else "variable"
            is_deferred = is_deferred or scope.kind == "function"
            scope = scope.outer
        return ""
