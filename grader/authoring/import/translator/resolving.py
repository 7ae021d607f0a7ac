"""Follows a module's imports, to the shared name of what it means."""

import builtins
from collections.abc import Callable
from dataclasses import dataclass

from .namespace import Module, Namespace
from .project import module_name
from .syntax import assignment, name


@dataclass
class Resolver:
    space: Namespace
    load: Callable[[str], Module]

    def alias_for(self, shared: str) -> str:
        """Another name for one that a local variable hides."""
        space = self.space
        if shared in space.students:
            return space.student(*space.students[shared], f"their_{shared}")
        alias = space.claim(f"the_{shared}", ("alias", shared))
        if alias not in space.definitions:
            space.define([alias], assignment(alias, name(shared)))
        return alias

    def shared_name(self, module: Module, parts: list[str], is_called: bool) -> tuple[str, list[str]]:
        space, (first, *rest) = self.space, parts
        if first in module.own:
            return module.own[first], rest
        target = module.imported.get(first) or self.starred(module, first)
        if not target:
            return first, rest
        kind, path, inside = space.project.find(target + rest, module.path)
        if kind == "student":
            # `hw.count` may change as the test goes on, so only a call can do without the module.
            is_own = inside and (
                len(inside) > len(rest)
                or is_called
                and len(inside) == 1
                or inside[0][0].isupper()
                and not inside[0].isupper()
            )
            if is_own and len(inside) <= len(rest):
                is_own = inside[0] not in space.patched and inside[0] not in module.own
            if not is_own:
                return space.student(
                    path, "", first if len(inside) == len(rest) else module_name(path).split(".")[-1]
                ), inside
            is_built_in = hasattr(builtins, inside[0]) and len(inside) > len(rest)
            wish = (
                first if is_built_in else f"their_{inside[0]}" if hasattr(builtins, inside[0]) else inside[0]
            )
            return space.student(path, inside[0], wish), inside[1:]
        if kind == "sibling" and inside:
            return self.shared_name(self.load(path), inside, is_called)
        if kind == "provided":
            dotted = ".".join([module_name(path), *inside[:1]])
            return space.external(dotted, is_from=bool(inside)).id, inside[1:]
        if kind == "standard":
            return space.external(
                ".".join(["unittest", *target] if target[0] == "mock" else target), first
            ).id, rest
        shared = space.claim(first, ("missing", *target))
        space.missing[shared] = (
            f"uses the module {first} as a whole, and not a name from it"
            if kind == "sibling"
            else f"needs {target[0]}, which is not standard, provided, handed in or beside the tests"
        )
        return shared, rest

    def starred(self, module: Module, identifier: str) -> list[str] | None:
        """Where `from ... import *` gets a name."""
        project, guess = self.space.project, None
        for owner in reversed(module.stars):
            kind, path, _ = project.find([*owner, identifier], module.path)
            other = self.load(path) if kind == "sibling" else Module("")
            is_theirs = kind == "student" and (
                identifier in project.defined[path] or identifier in project.covered
            )
            if (
                is_theirs
                or identifier in other.own
                or identifier in other.imported
                or self.starred(other, identifier)
            ):
                return [*owner, identifier]
            if not hasattr(builtins, identifier) and kind in ("standard", "provided", "student"):
                guess = guess if guess and kind == "student" else [*owner, identifier]
        return guess
