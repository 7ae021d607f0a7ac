"""Finds a file's tests as pytest and unittest would, and reads their decorators."""

import ast
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .constants import Unknown, literal_node
from .loading import is_fixture
from .namespace import Module, Namespace
from .syntax import LeftOut, arguments_of, last_name, match, parameters, source, substituted

MAX_ROWS = 2000
IGNORED = {"number", "tags", "points", "hide_errors", "ddt", "unpack", "staticmethod", "classmethod"}


@dataclass
class Row:
    """One set of a test's parameters."""

    values: dict[str, ast.expr] = field(default_factory=dict)
    labels: list[str] = field(default_factory=list)
    skipped: str = ""


@dataclass
class Test:
    function: ast.FunctionDef
    title: str
    classes: list[ast.ClassDef]
    """Its class and that class's bases, in the order in which a method is looked for."""
    marks: list[ast.expr]
    weight: float = 1
    is_hidden: bool = False
    is_gradescope: bool = False
    patches: list[ast.Call] = field(default_factory=list)
    wrappers: list[ast.expr] = field(default_factory=list)
    """Decorators that the course wrote, the innermost first."""
    used_fixtures: list[str] = field(default_factory=list)
    tables: list[list[Row]] = field(default_factory=list)
    loops: list[tuple[list[str], ast.expr]] = field(default_factory=list)
    """The parameters whose values are known only once something has run."""
    indirect: set[str] = field(default_factory=set)

    def member(self, identifier: str) -> ast.FunctionDef | None:
        methods = (
            one for owner in self.classes for one in reversed(owner.body) if isinstance(one, ast.FunctionDef)
        )
        return next((one for one in methods if one.name == identifier), None)


def lineage(space: Namespace, owner: ast.ClassDef) -> list[ast.ClassDef]:
    bases = [base for base in map(space.definition, owner.bases) if isinstance(base, ast.ClassDef)]
    every = [owner, *(one for base in bases for one in lineage(space, base))]
    return [one for index, one in enumerate(every) if one not in every[index + 1 :]]


def is_unittest(space: Namespace, classes: list[ast.ClassDef]) -> bool:
    bases = [space.dotted(base) or last_name(base) for owner in classes for base in owner.bases]
    return any(base.endswith("TestCase") for base in bases)


def is_test(node: ast.stmt) -> bool:
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    return is_function and written_name(node).startswith(("test", "runTest")) and not is_fixture(node)


def written_name(node: Any) -> str:
    return getattr(node, "written_name", node.name)


def tests_of(space: Namespace, module: Module) -> list[Test]:
    """As in Python, the last of two tests with one name replaces the first."""
    marks = space.assigned(ast.Name(module.own.get("pytestmark", "")))
    shared = getattr(marks, "elts", [marks]) if "pytestmark" in module.own else []
    return list(tests_in(space, module.body, [], shared, ""))


def tests_in(
    space: Namespace, body: list[ast.stmt], classes: list[ast.ClassDef], marks: list[ast.expr], prefix: str
) -> Iterator[Test]:
    named: dict[str, Any] = {written_name(one): one for one in body if hasattr(one, "name")}
    for title, node in named.items():
        if is_test(node):
            yield Test(node, prefix + title, classes, [*reversed(node.decorator_list), *marks])
        elif isinstance(node, ast.ClassDef):
            line = lineage(space, node)
            is_off = any(match(one, "__test__ = False") for one in node.body)
            if (title.startswith("Test") or is_unittest(space, line)) and not is_off:
                members = [one for owner in reversed(line) for one in owner.body]
                own = [mark for owner in line for mark in reversed(owner.decorator_list)]
                yield from tests_in(space, members, line, [*own, *marks], f"{prefix}{title}.")


def generated_marks(test: Test, modules: list[Module]) -> Iterator[ast.expr]:
    """The calls of `metafunc.parametrize` that a `pytest_generate_tests` makes for this test."""
    wanted = [repr(one) for one in parameters(test.function.args)]

    def calls_in(block: list[ast.stmt]) -> Iterator[ast.expr]:
        for one in block:
            if isinstance(one, ast.If) and (holes := match(one.test, "A in M.fixturenames")):
                yield from calls_in(one.body if source([holes["A"]]) in wanted else one.orelse)
            elif isinstance(one, ast.Expr) and last_name(one.value) == "parametrize":
                yield one.value

    for hook in [one for module in modules for one in module.body if isinstance(one, ast.FunctionDef)]:
        yield from calls_in(hook.body if written_name(hook) == "pytest_generate_tests" else [])


def read_marks(space: Namespace, test: Test) -> None:
    if isinstance(test.function, ast.AsyncFunctionDef):
        raise LeftOut("is a coroutine, and cases are not asynchronous")
    attributes = [holes for owner in test.classes for one in owner.body if (holes := match(one, "A = B"))]
    in_class = {
        holes["A"].id: holes["B"] for holes in reversed(attributes) if isinstance(holes["A"], ast.Name)
    }
    for written in test.marks:
        mark = space.assigned(substituted(written, in_class))
        call = mark if isinstance(mark, ast.Call) else ast.Call(mark, [], [])
        word, dotted, first = (
            last_name(mark),
            space.dotted(mark),
            space.constants.get(next(iter(call.args), None)),
        )
        if reason := skipped(space, call):
            raise LeftOut(reason)
        if word == "parametrize":
            read_parametrize(space, test, call)
        elif word == "expand" and call.args or word == "data" and "ddt" in map(last_name, test.marks):
            read_rows(space, test, call)
        elif word == "usefixtures":
            test.used_fixtures += [space.constants.get(one, "") for one in call.args]
        elif dotted.startswith("unittest.mock.patch"):
            test.patches.append(call)
        elif word in ("weight", "points", "score") and isinstance(first, int | float) and first >= 0:
            test.weight, test.is_gradescope = first, True
        elif word == "visibility":
            test.is_hidden = first != "visible"
        elif word in ("partial_credit", "leaderboard"):
            raise LeftOut(f"has @{word}, and a case only passes or fails")
        elif (
            word in IGNORED
            or word.startswith("skip")
            or "timeout" in word
            or dotted.startswith("pytest.mark.")
        ):
            continue
        elif written in test.function.decorator_list and space.definition(call.func):
            test.wrappers.append(written)
        else:
            raise LeftOut(f"has the decorator @{source([call.func])}, whose effect is not known")


def skipped(space: Namespace, mark: ast.Call) -> str:
    word = last_name(mark)
    condition = space.constants.get(next(iter(mark.args), None), Unknown)
    is_met = (
        condition is not Unknown
        and not isinstance(condition, str)
        and bool(condition) == (word != "skipUnless")
    )
    if word == "skip" or word in ("skipif", "skipIf", "skipUnless") and is_met:
        return "is marked to be skipped"
    if word == "expectedFailure" or word == "xfail" and (not mark.args or is_met):
        return "is marked as expected to fail"
    return ""


def read_parametrize(space: Namespace, test: Test, call: ast.Call) -> None:
    given = arguments_of(call, "argnames", "argvalues", "indirect", "ids")
    written = space.constants.get(given.get("argnames"))
    if not written or "argvalues" not in given:
        raise LeftOut("has parameters whose names are not written out")
    names = (
        [one.strip() for one in written.split(",") if one.strip()]
        if isinstance(written, str)
        else list(written)
    )
    indirect = space.constants.get(given.get("indirect")) or []
    test.indirect |= set(names if indirect is True else indirect)
    is_single = isinstance(written, str) and len(names) == 1
    rows = rows_of(space, names, given["argvalues"], is_single, given.get("ids"))
    if rows is None:
        test.loops.append((names if is_single else [*names, ""], given["argvalues"]))
    else:
        test.tables.append(rows)


def read_rows(space: Namespace, test: Test, call: ast.Call) -> None:
    """`@parameterized.expand` and ddt's `@data` fill a test's arguments in order."""
    names = [one.arg for one in test.function.args.args][bool(test.classes) :]
    is_ddt = last_name(call) == "data"
    values = ast.List(call.args, ast.Load()) if is_ddt else call.args[0]
    if is_ddt and len(call.args) == 1 and isinstance(call.args[0], ast.Starred):
        values = call.args[0].value
    first = next(iter(items_of(space, values) or []), None)
    is_spread = (
        any(last_name(one) == "unpack" for one in test.marks)
        if is_ddt
        else isinstance(first, ast.Tuple | ast.List)
    )
    count = len(getattr(first, "elts", names)) if is_spread else 1
    rows = rows_of(space, names[:count], values, not is_spread, None)
    if rows is None:
        raise LeftOut("has parameters that are not written out")
    test.tables.append(rows)


def items_of(space: Namespace, node: ast.expr) -> list[ast.expr] | None:
    """The expression for each item of a collection, if they can be told without running anything."""
    node = space.assigned(node)
    if isinstance(node, ast.List | ast.Tuple) and not any(isinstance(one, ast.Starred) for one in node.elts):
        return node.elts
    if holes := match(node, "A + B"):
        left, right = items_of(space, holes["A"]), items_of(space, holes["B"])
        return None if left is None or right is None else left + right
    try:
        return [literal_node(item) for item in space.constants.value(node, is_iterated=True)]
    except Unknown:
        return None


def rows_of(
    space: Namespace, names: list[str], values: ast.expr, is_single: bool, ids: ast.expr | None
) -> list[Row] | None:
    items = items_of(space, values)
    if items is None or len(items) > MAX_ROWS:
        return None
    rows: list[Row] = []
    for item, label in zip(items, [*space.constants.get(ids, []), *[None] * len(items)], strict=False):
        marks: list[Any] = []
        if isinstance(item, ast.Call) and space.dotted(item) == "pytest.param":
            words = arguments_of(item)
            parts, label = item.args, space.constants.get(words.get("id"), label)
            marks = getattr(words["marks"], "elts", [words["marks"]]) if "marks" in words else []
        else:
            parts = [item] if is_single else items_of(space, item)
        if parts is None or len(parts) != len(names):
            return None
        reasons = [
            skipped(space, one if isinstance(one, ast.Call) else ast.Call(one, [], [])) for one in marks
        ]
        labels = [source([part]) for part in parts] if label is None else [str(label)]
        rows.append(Row(dict(zip(names, parts, strict=True)), labels, max(reasons, default="")))
    return rows


def combined(tables: list[list[Row]]) -> list[Row]:
    """Each way to take one row from every table."""
    choices = list(itertools.islice(itertools.product(*tables), MAX_ROWS + 1))
    if not 0 < len(choices) <= MAX_ROWS:
        raise LeftOut(
            f"has over {MAX_ROWS:,} sets of parameters" if choices else "has an empty list of parameters"
        )
    return [
        Row(
            {key: value for row in rows for key, value in row.values.items()},
            [label for row in rows for label in row.labels],
            max((row.skipped for row in rows), default=""),
        )
        for rows in choices
    ]
