"""Lets a file load despite an import that this Python cannot serve. Editors add such imports unasked."""

import builtins
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple, NoReturn

from .errors import places_of

# Standard, but not on every system. Even if they are used, only the code that uses them fails.
DRAWING = frozenset(["curses", "tkinter", "turtle"])
OF_ONE_SYSTEM = frozenset("fcntl grp msvcrt pwd readline resource termios tty winreg winsound".split())
# A file may hold its own tests, which are no part of what is graded.
SPARED = OF_ONE_SYSTEM | {"pytest"}
# Gone from the newest Python. Unused, they count as missing on every Python, so that all give the same note.
REMOVED = frozenset(
    "aifc asynchat asyncore audioop binhex cgi cgitb chunk crypt distutils imghdr imp lib2to3 mailcap msilib "
    "nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib".split()
)

# Takes a file, a line, the name that is missing, and whether it is used.
Report = Callable[[str, int, str, bool], None]


class Unavailable(type):
    """Makes classes that can be imported, looked into and derived from, but not called."""

    def __getattr__(cls, name: str) -> "Unavailable":
        if name.startswith("__"):
            raise AttributeError(name)
        return Unavailable(f"{cls.__name__}.{name}", (), {})

    def __call__(cls, *arguments: Any, **keywords: Any) -> NoReturn:
        raise ImportError(f"{cls.__name__} is not available while your code is graded")


class Use(NamedTuple):
    """What a file does with one of its imports."""

    is_used: bool
    is_caught: bool
    # Used or not, it need not stop the file from loading.
    is_unsure: bool = False


class MissingImports:
    """`asked_for` are the names that cases take from each file."""

    def __init__(self, files: Mapping[str, bytes], asked_for: dict[str, list[str]], report: Report) -> None:
        self.files = files
        self.asked_for = asked_for
        self.report = report
        self.decided: dict[tuple[str, int, str], bool] = {}

    def is_known(self, importer: FrameType, name: str) -> bool:
        """Whether this import has been let pass before. Failing again, for every case, can be slow."""
        known = self.decided
        return bool(known) and known.get((importer.f_code.co_filename, importer.f_lineno, name), False)

    def has_own(self, package: str) -> bool:
        return any(path.partition("/")[0].removesuffix(".py") == package for path in self.files)

    def is_outside(self, error: BaseException) -> bool:
        """Whether an import failed before it reached any of the submission's files."""
        return not any(file in self.files for file, _, _ in places_of(error))

    def stand_in(self, importer: FrameType, name: str, members: Sequence[str], found: Any = None) -> Any:
        """What the import gives instead, or None if it must fail. `found` lacks some of the members."""
        lacking = [member for member in members if found is None or not hasattr(found, member)]
        shown = name if found is None else f"{name}.{lacking[0]}"
        key = (importer.f_code.co_filename, importer.f_lineno, shown)
        if key not in self.decided:
            use = self.use_of(importer, name, lacking)
            package = name.partition(".")[0] if found is None else ""
            is_spared = not use.is_caught and (not use.is_used or use.is_unsure or package in SPARED)
            self.decided[key] = is_spared or package in DRAWING
            if self.decided[key]:
                self.report(*key, use.is_used)
        if not self.decided[key]:
            return None
        if "*" in members:
            return ModuleType(name)
        whole = Unavailable(name if members else name.partition(".")[0], (), {})
        parts = {member: getattr(whole if member in lacking else found, member, None) for member in members}
        return SimpleNamespace(**parts) if members else whole

    def use_of(self, importer: FrameType, name: str, members: Collection[str]) -> Use:
        import ast
        from symtable import symtable

        path, line = importer.f_code.co_filename, importer.f_lineno
        source: Any = self.files.get(path, b"")
        try:
            tree, table = ast.parse(source), symtable(source, path, "exec")
        except (SyntaxError, ValueError):
            return Use(is_used=True, is_caught=False)
        bound: set[str] = set()
        is_caught = False
        stars = 0
        for node in ast.walk(tree):
            stars += isinstance(node, ast.alias) and node.name == "*"
            if isinstance(node, ast.Try) and node.handlers:
                is_caught |= node.lineno <= line < node.handlers[0].lineno and goes_on_without(node.handlers)
            elif isinstance(node, ast.Import) and node.lineno == line:
                bound |= {it.asname or name.partition(".")[0] for it in node.names if it.name == name}
            elif isinstance(node, ast.ImportFrom) and node.lineno == line and (node.module or "") == name:
                bound |= {it.asname or it.name for it in node.names if it.name in members}
        is_local = importer.f_code.co_name != "<module>"
        read = {*names_read(table, is_local), *self.asked_for.get(path, ())}
        read -= {*names_assigned(table)}
        read -= {*self.imported_after(line, tree.body, name)}
        if "*" in bound:
            read -= {symbol.get_name() for symbol in table.get_symbols() if symbol.is_imported()}
            is_used = any(not it.startswith("__") and not hasattr(builtins, it) for it in read)
            # The names may come from another star.
            return Use(is_used, is_caught, is_unsure=stars > 1)
        # With nothing bound, this was a call of `__import__`.
        return Use(not bound or not bound.isdisjoint(read), is_caught)

    def imported_after(self, line: int, statements: Sequence[Any], missing: str) -> Iterator[str]:
        """Names that a later import takes over, as `import random` does from `from numpy import random`."""
        import ast
        import re

        for node in statements:
            if node.lineno <= line or not isinstance(node, (ast.Import, ast.ImportFrom)):
                continue
            for alias in node.names:
                module = getattr(node, "module", None) or alias.name
                if alias.name == "*":
                    own = self.files.get(module.replace(".", "/") + ".py", b"").decode("utf-8", "replace")
                    yield from re.findall(r"(?m)^(?:def +|class +|(?=\w+ *=))(\w+)", own)
                elif module.partition(".")[0] != missing.partition(".")[0]:
                    yield alias.asname or alias.name.partition(".")[0]


def goes_on_without(handlers: Sequence[Any]) -> bool:
    """Whether these `except` clauses catch a failed import, and do more than end the program."""
    import ast

    for handler in handlers:
        caught = ast.unparse(handler.type) if handler.type else "BaseException"
        if any(name in caught for name in ("ImportError", "ModuleNotFoundError", "Exception")):
            last = ast.unparse(handler.body[-1])
            return not last.startswith(("raise", "exit(", "quit(", "sys.exit("))
    return False


def names_read(table: Any, is_local: bool) -> Iterator[str]:
    """A parameter named `shape` is no use of `from numpy import shape`, though it made the editor add it."""
    for symbol in table.get_symbols():
        is_outer = symbol.is_global() or symbol.is_imported() or (is_local and symbol.is_free())
        if symbol.is_referenced() and is_outer:
            yield symbol.get_name()
    for child in table.get_children():
        yield from names_read(child, is_local)


def names_assigned(table: Any) -> Iterator[str]:
    """The top-level names that the file gives values of its own, in a function too."""
    for symbol in table.get_symbols():
        if symbol.is_assigned() and symbol.is_global():
            yield symbol.get_name()
    for child in table.get_children():
        yield from names_assigned(child)
