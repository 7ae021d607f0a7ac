"""Runs the student's files with edits, counts the laps of their loops, and notes which statements run."""

import _ast
import builtins
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, compress, repeat
from sys import _getframe
from types import CodeType
from typing import Any

from .errors import places_above
from .interpreter import RECURSION_LIMIT, set_recursion_limit
from .modules import Modules
from .transcript import Transcript
from .values import quoted

# The file, the lines to replace, their new text, and whether they are one function.
Patch = tuple[str, int, int, str, bool]
# The patches, the laps, whether statements are noted, and whether the job is rough.
Settings = tuple[tuple[Patch, ...], int, bool, bool]

LAPS_AT_ONCE = 50
# A function that calls itself is a loop too, and a dearer one.
LAPS_PER_CALL = 10
LEAST_DEPTH = 150
LINE_BITS = 24
LINE_END = re.compile(r"\r\n?|\n")
FUNCTION_NAME = re.compile(r"^\s*def\s+(\w+)", re.MULTILINE)
LOOP = re.compile(
    r"""(?P<quotes>"{3}|'{3})[\s\S]*?(?P=quotes)
    | ^(?P<while>[ \t]*while)\b(?!.*:=)
    | ^(?P<for>[ \t]*for\b.+?\bin)\b(?P<items>[^#\n]+):[ \t]*(?:\#.*)?$""",
    re.MULTILINE | re.VERBOSE,
)

shared = builtins.__dict__


class EditedCode:
    """Stands in for the compiler of `Modules` while a job's `fresh` has edits."""

    def __init__(self, modules: Modules, own_files: Collection[str], transcript: Transcript) -> None:
        self.modules = modules
        self.own_files = sorted(own_files)
        self.transcript = transcript
        self.settings: Settings = ((), 0, False, False)
        self.ran: defaultdict[int, int] = defaultdict(int)
        self.most_laps = 0
        self.compiled = lru_cache(64)(self.compile)

    def choose(self, settings: Settings | None) -> None:
        self.modules.edited = self.code_of if settings else None
        if settings:
            self.settings = settings
            laps = chain.from_iterable(self.rations(settings[1]))
            shared.update(__lap__=laps.__next__, __laps__=partial(compress, selectors=laps), __ran__=self.ran)

    def prepare(self, settings: Settings | None, paths: Collection[str]) -> bool:
        """Compiles these files ahead of a job. Whether that was any work."""

        def count() -> int:
            return len(self.modules.compiled) + self.compiled.cache_info().misses

        before = count()
        self.choose(settings)
        for path in paths:
            with suppress(Exception):
                self.modules.code_of(path)
        set_recursion_limit(RECURSION_LIMIT)
        return count() > before

    def rations(self, limit: int) -> Iterator[Iterator[bool]]:
        """Laps are handed out in bulk, so that a loop pays for no Python call."""
        room = used = 0
        while True:
            # A step that has answered has used up some room.
            if room != self.transcript.room:
                room, used = self.transcript.room, 0
            used += LAPS_AT_ONCE
            if used > limit:
                self.transcript.stop("cpu", "laps", places_above(_getframe()))
                self.transcript.interrupt("cpu")
            if self.settings[2]:
                self.most_laps = max(self.most_laps, used)
            yield repeat(True, LAPS_AT_ONCE)

    def take_coverage(self) -> str:
        """The value of a `CoverageJob`, as JSON."""
        lines: list[list[str]] = [[quoted(path)] for path in self.own_files]
        for place in self.ran:
            lines[place >> LINE_BITS].append(str(place % (1 << LINE_BITS)))
        files = [f"[{','.join(items)}]" for items in lines if len(items) > 1]
        text = f"[{','.join([str(self.most_laps), str(sum(self.ran.values())), *files])}]"
        self.ran.clear()
        self.most_laps = 0
        return text

    def code_of(self, path: str) -> CodeType | None:
        if path not in self.own_files:
            return None
        patches, laps, is_covered = self.settings[:3]
        set_recursion_limit(max(LEAST_DEPTH, min(RECURSION_LIMIT, laps // LAPS_PER_CALL)))
        return self.compiled(path, tuple(patch for patch in patches if patch[0] == path), is_covered)

    def compile(self, path: str, patches: tuple[Patch, ...], is_covered: bool) -> CodeType:
        if patches and patches[-1][4] and not is_covered:
            module = self.compiled(path, patches[:-1], False)
            if code := with_function(module, patches[-1]):
                return code
        lines = LINE_END.split(self.modules.files[path].decode("utf-8-sig", "replace"))
        for _, start, end, text, _ in patches:
            lines[start:end] = text.split("\n")
        source = "\n".join(lines)
        if not is_covered:
            return compile_counted(source, path, 0)
        tree = compile_counted(source, path, _ast.PyCF_ONLY_AST)
        note_statements(tree, self.own_files.index(path) << LINE_BITS)
        return compile(tree, path, "exec", dont_inherit=True, optimize=0)


def count_laps(found: re.Match[str]) -> str:
    if found["for"]:
        return f"{found['for']} __laps__(({found['items']})):"
    # `True and a or b` means `a or b`, so a condition needs no brackets, however many lines it takes.
    return f"{found['while']} __lap__() and " if found["while"] else found[0]


def compile_counted(source: str, path: str, flags: int) -> Any:
    counted = LOOP.sub(count_laps, source)
    try:
        return compile(counted, path, "exec", flags, dont_inherit=True, optimize=0)
    except SyntaxError as error:
        # Only where the counting may be what broke it is the file compiled again.
        if "__lap" not in "".join(counted.split("\n")[(error.lineno or 1) - 1 : error.lineno]):
            raise
        return compile(source, path, "exec", flags, dont_inherit=True, optimize=0)


def with_function(parent: CodeType, patch: Patch, is_class: bool = False) -> CodeType | None:
    """A module's code with one function compiled anew, which takes a tenth of the time of the whole file."""
    path, start, _, text, _ = patch
    found = FUNCTION_NAME.search(text)
    name = found[1] if found else ""
    for index, old in enumerate(parent.co_consts):
        if type(old) is not CodeType:
            continue
        new = None
        if old.co_firstlineno == start + 1 and old.co_name == name:
            heading = "\n" * (start - 1) + f"class {parent.co_name}:\n" if is_class else "\n" * start
            new = compile_counted(heading + text, path, 0)
            new = inner_code(inner_code(new, parent.co_name) if is_class else new, name)
            # A method that has come to use `super()` needs its class to change too.
            if new is None or new.co_freevars != old.co_freevars:
                return None
        elif not is_class and old.co_firstlineno <= start:
            new = with_function(old, patch, True)
        if new:
            return parent.replace(co_consts=(*parent.co_consts[:index], new, *parent.co_consts[index + 1 :]))
    return None


def inner_code(parent: CodeType | None, name: str) -> CodeType | None:
    inner = (item for item in parent.co_consts if type(item) is CodeType) if parent else ()
    return next((code for code in inner if code.co_name == name), None)


def note_statements(node: Any, file_bits: int) -> None:
    """Puts `__ran__[place] += 1` before each statement."""
    for field in ("body", "orelse", "finalbody", "handlers", "cases"):
        block = getattr(node, field, None)
        if type(block) is not list:
            continue
        noted: list[Any] = []
        for item in block:
            note_statements(item, file_bits)
            if isinstance(item, _ast.stmt) and not must_lead(item):
                at: Any = {"lineno": item.lineno, "col_offset": 0}
                place = _ast.Constant(file_bits + item.lineno, **at)
                count = _ast.Subscript(_ast.Name("__ran__", _ast.Load(), **at), place, _ast.Store(), **at)
                noted.append(_ast.AugAssign(count, _ast.Add(), _ast.Constant(1, **at), **at))
            noted.append(item)
        setattr(node, field, noted)


def must_lead(statement: _ast.stmt) -> bool:
    """A docstring or an import from `__future__`."""
    if isinstance(statement, _ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, _ast.Expr) and isinstance(statement.value, _ast.Constant)
