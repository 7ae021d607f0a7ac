"""All that a runner does for one test, as plain statements: fixtures, set-up, patches and its body."""

import ast
from dataclasses import dataclass
from typing import Any

from .collecting import Row, Test, is_test, is_unittest, rows_of
from .inlining import Inliner
from .loading import is_fixture
from .namespace import Module, Namespace
from .syntax import (
    LeftOut,
    arguments_of,
    assignment,
    bound_names,
    copied,
    defaults_of,
    expression,
    has,
    last_name,
    match,
    name,
    parameters,
    rewritten,
    statement,
    substituted,
    walk,
)

# How each of pytest's own fixtures is made, and how it is ended. P stands for the stand-ins.
BUILT_IN = {
    "capsys": ("P.CaptureFixture()", ""),
    "capfd": ("P.CaptureFixture()", ""),
    "monkeypatch": ("P.MonkeyPatch()", "A.undo()"),
    "caplog": ("P.LogCapture()", "A.stop()"),
    "mocker": ("P.mocker()", "A.stopall()"),
    "tmp_path": ("P.mktemp()", ""),
    "tmpdir": ("P.LocalPath(P.mktemp())", ""),
    "recwarn": ("P.WarningsRecorder()", "A.stop()"),
    "record_property": ("lambda name, value: None", ""),
    "subtests": ("None", ""),
    "tmp_path_factory": ("P", ""),
}
CLASS_HOOKS = [("setUpClass", "tearDownClass"), ("setup_class", "teardown_class")]
METHOD_HOOKS = [("setUp", "tearDown"), ("setup_method", "teardown_method")]
MODULE_HOOKS = [("setUpModule", "tearDownModule"), ("setup_module", "teardown_module")]


@dataclass
class Fixture:
    name: str
    function: ast.FunctionDef
    options: dict[str, ast.expr]


def visible_fixtures(space: Namespace, test: Test, modules: list[Module]) -> list[Fixture]:
    """The nearest first: the class's, the file's, each conftest.py's, and those of imported modules."""
    functions: list[Any] = [one for owner in test.classes for one in owner.body if is_fixture(one)]
    others = [module for module in space.modules.values() if all(module is not one for one in modules)]
    functions += [one for module in modules + others for one in reversed(module.fixtures)]
    found = []
    for function in functions:
        mark = next(one for one in function.decorator_list if last_name(one).endswith("fixture"))
        options = arguments_of(mark) if isinstance(mark, ast.Call) else {}
        found.append(Fixture(space.constants.get(options.get("name"), function.name), function, options))
    return found


class Assembler:
    """Gathers `statements`, and the `endings` that must run even after a failure."""

    def __init__(self, inliner: Inliner, module: Module, fixtures: list[Fixture], row: Row | None) -> None:
        self.inliner, self.module, self.fixtures = inliner, module, fixtures
        self.space, self.test = inliner.space, inliner.test
        self.values = row.values if row else {}
        self.made: dict[Any, ast.expr] = {}
        self.statements: list[ast.stmt] = []
        self.endings: list[ast.stmt] = []
        self.tables: list[list[Row]] = []
        """The parameters of the fixtures that were used, which a first pass with no row finds out."""

    def assemble(self) -> None:
        test, space = self.test, self.space
        for key in [one for table in test.tables for one in table[0].values if one not in test.indirect]:
            value = self.values.get(key, ast.Constant(None))
            self.made[key] = value if self.inliner.is_simple(value) else self.variable(key, value)
        loops = [(self.loop_target(names), values) for names, values in test.loops]
        self.start_class()
        for start, end in MODULE_HOOKS + ([] if test.classes else [("setup_function", "teardown_function")]):
            self.hook(*[space.definition(name(self.module.own.get(one, ""))) for one in (start, end)])
        for start, end in CLASS_HOOKS:
            self.hook(test.member(start), test.member(end))
        automatic = [
            one.name for one in reversed(self.fixtures) if space.constants.get(one.options.get("autouse"))
        ]
        for one in automatic + test.used_fixtures:
            self.fixture(one)
        for start, end in METHOD_HOOKS[not is_unittest(space, test.classes) :]:
            self.hook(test.member(start), test.member(end))
        self.add_body()
        for target, values in loops:
            self.statements = [ast.For(target, values, self.statements or [ast.Pass()], [])]

    def variable(self, wish: str, value: ast.expr) -> ast.Name:
        made = self.inliner.fresh(wish)
        self.statements.append(assignment(made, value))
        return name(made)

    def loop_target(self, names: list[str]) -> ast.expr:
        self.made |= {one: name(self.inliner.fresh(one)) for one in names if one}
        targets: list[Any] = [ast.Name(self.made[one].id, ast.Store()) for one in names if one]  # pyright: ignore
        return targets[0] if len(names) == 1 else ast.Tuple(targets, ast.Store())

    def start_class(self) -> None:
        if self.test.classes and self.inliner.keeps_self:
            # unittest gives the constructor the name of a method.
            start = self.test.member("__init__")
            given = '"run"' * bool(start and parameters(start.args)[1:])
            self.statements.append(statement(f"self = A({given})", A=self.test.classes[0].name))
            if is_unittest(self.space, self.test.classes):
                self.endings.append(statement("self.doCleanups()"))
            return
        for one in [one for owner in reversed(self.test.classes) for one in owner.body]:
            is_helper = isinstance(one, ast.ClassDef) and not any(map(is_test, one.body))
            if is_helper or isinstance(one, ast.Assign | ast.AnnAssign):
                fields = {field: name(self.inliner.field(field)) for field in bound_names([one])}
                known = {field: name(variable) for field, variable in self.inliner.attributes.items()}
                self.statements.append(substituted(one, known | fields))

    def hook(self, start: Any, end: Any) -> None:
        def body(function: ast.FunctionDef) -> list[ast.stmt]:
            is_method = self.inliner.is_method(function)
            given: dict[str, ast.expr] = dict.fromkeys(
                parameters(function.args)[is_method:], ast.Constant(None)
            )
            if is_method and self.inliner.keeps_self:
                if function.name.endswith("_class") and not function.decorator_list:
                    return [statement(f"type(self).{function.name}(type(self))")]
                return [statement(f"self.{function.name}({'None' * len(given)})")]
            if not is_method and has(function.body, ast.Global):
                return [statement(f"A({'None' * len(given)})", A=function.name)]
            return self.as_one_run(function, self.inliner.body_of(function, given))

        self.statements += body(start) if start else []
        self.endings[:0] = body(end) if end else []

    def as_one_run(self, function: ast.FunctionDef, body: list[ast.stmt]) -> list[ast.stmt]:
        """Statements that return early, or whose names an inner function rebinds, need a function."""
        if body and match(body[-1], "return"):
            body = body[:-1]
        if not has(body, ast.Return, ast.Global) and not any(
            isinstance(one, ast.Nonlocal) for one in walk(body)
        ):
            return body
        if bound_names(body) & set(self.inliner.attributes.values()):
            body = [*body, statement("self")]
        wrapper = self.wrapper(f"run_{function.name}", body)
        return [wrapper, statement("A()", A=wrapper.name)]

    def wrapper(self, wish: str, body: list[ast.stmt]) -> ast.FunctionDef:
        made = statement("def A(): pass", A=self.inliner.fresh(wish))
        made.body = body
        return made

    def requested(self, function: ast.FunctionDef, skipped: int = 0) -> list[str]:
        plain = [one.arg for one in [*function.args.args, *function.args.kwonlyargs]]
        return [
            one
            for one in plain[self.inliner.is_method(function) + skipped :]
            if one not in defaults_of(function.args)
        ]

    def add_body(self) -> None:
        function, inliner = self.test.function, self.inliner
        mocks = [patch for patch in self.test.patches if gives_mock(patch)]
        given = defaults_of(function.args) | {
            one: self.fixture(one) for one in self.requested(function, len(mocks))
        }
        names = [one.arg for one in function.args.args][inliner.is_method(function) :]
        targets = {
            id(patch): inliner.fresh(names[index] if index < len(names) else "mock")
            for index, patch in enumerate(mocks)
        }
        given |= {one: name(target) for one, target in zip(names, targets.values(), strict=False)}
        if has(function.body, ast.Yield):
            raise LeftOut("is a generator, which pytest does not run")
        written = rewritten(inliner.body_of(function, given), self.fixture_by_name)
        body: list[ast.stmt] = self.as_one_run(function, written) or [ast.Pass()]
        for patch in reversed(self.test.patches):
            target = ast.Name(targets[id(patch)], ast.Store()) if id(patch) in targets else None
            body = [ast.With([ast.withitem(copied(patch), target)], body)]
        if self.test.wrappers:
            inner = self.wrapper(function.name, body)
            inner.decorator_list = self.test.wrappers[::-1]
            inner.args = statement("def f(self): pass" if self.test.classes else "def f(): pass").args
            body = [inner, statement("A(self)" if self.test.classes else "A()", A=inner.name)]
        self.statements += body

    def fixture_by_name(self, node: ast.AST) -> ast.expr | None:
        holes = match(node, "request.getfixturevalue(A)") if isinstance(node, ast.expr) else None
        wanted = self.space.constants.get(holes["A"]) if holes else None
        return self.fixture(wanted) if isinstance(wanted, str) else None

    def fixture(self, wanted: str, after: Fixture | None = None) -> ast.expr:
        """`after` is a fixture that asks for the one that it overrides."""
        if wanted in self.made and not after:
            return self.made[wanted]
        candidates = self.fixtures[self.fixtures.index(after) + 1 :] if after else self.fixtures
        found = next((one for one in candidates if one.name == wanted), None)
        if found:
            self.made[wanted] = self.own_fixture(found)
        elif wanted == "request":
            return name(wanted)
        elif wanted in BUILT_IN:
            start, end = BUILT_IN[wanted]
            self.made[wanted] = self.variable(wanted, expression(start, P=self.space.external("pytest")))
            self.endings[:0] = [statement(end, A=self.made[wanted])] if end else []
        else:
            raise LeftOut(f"needs the fixture {wanted}, which is not defined here and has no stand-in")
        return self.made[wanted]

    def own_fixture(self, fixture: Fixture) -> ast.expr:
        function, key = fixture.function, f"{fixture.name}.param"
        if "params" in fixture.options:
            rows = rows_of(self.space, [key], fixture.options["params"], True, fixture.options.get("ids"))
            if not rows:
                raise LeftOut(f"uses the fixture {fixture.name}, whose parameters are not written out")
            self.tables.append(rows)
        wanted = [one for one in self.requested(function) if one != "request"]
        given = {one: self.fixture(one, fixture if one == fixture.name else None) for one in wanted}
        if "request" in parameters(function.args):
            given["request"] = name("request")
        variable = self.inliner.fresh(fixture.name)
        value = self.values.get(
            fixture.name if fixture.name in self.test.indirect else key, ast.Constant(None)
        )

        def change(node: ast.AST) -> ast.AST | None:
            return (
                copied(value)
                if isinstance(node, ast.expr) and match(node, "request.param") is not None
                else None
            )

        body = rewritten(self.inliner.body_of(function, defaults_of(function.args) | given), change)
        self.add_fixture(variable, body)
        return name(variable)

    def add_fixture(self, variable: str, body: list[ast.stmt]) -> None:
        ends = [index for index, one in enumerate(body) if has([one], ast.Return, ast.Yield)]
        if not ends:
            self.statements += [*body, assignment(variable, ast.Constant(None))]
        elif (
            len(ends) == 1
            and (holes := match(body[ends[0]], "return A", "yield A", "yield", "return")) is not None
        ):
            before, given = body[: ends[0]], holes.get("A", ast.Constant(None))
            is_own = isinstance(given, ast.Name) and given.id in bound_names(before) - set(
                self.inliner.attributes.values()
            )
            renamed = {given.id: name(variable)} if is_own else {}  # pyright: ignore
            self.statements += substituted(before, renamed) + (
                [] if is_own else [assignment(variable, given)]
            )
            self.endings[:0] = substituted(body[ends[0] + 1 :], renamed)
        elif has(body, ast.Yield):
            maker = self.wrapper(f"make_{variable}", body)
            self.statements.append(maker)
            running = self.variable(f"{variable}_fixture", expression("A()", A=maker.name))
            self.statements.append(statement("A = next(B)", A=variable, B=running))
            self.endings.insert(0, statement("next(A, None)", A=running))
        else:
            maker = self.wrapper(f"make_{variable}", body)
            self.statements += [maker, statement("A = B()", A=variable, B=maker.name)]


def gives_mock(patch: ast.Call) -> bool:
    kind = last_name(patch)
    before_new = {"object": 2, "dict": -1, "multiple": -1}.get(kind, 1)
    return len(patch.args) <= before_new and "new" not in arguments_of(patch)
