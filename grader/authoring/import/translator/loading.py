"""Reads a module into the namespace, and rewrites each use of a top-level name as its shared name."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from .made_tests import TestMaker
from .namespace import Module, Namespace, path_in_course
from .project import module_name
from .resolving import Resolver
from .syntax import (
    COMPREHENSIONS,
    assignment,
    bound_names,
    chain,
    expression,
    last_name,
    match,
    name,
    names_in,
    own_names,
    rewritten,
    source,
    walk,
    walk_scope,
    with_parts,
)

# These only help a test runner to find or start the tests.
PLUMBING = re.compile(
    r"sys\.path\b|os\.chdir\(|(unittest|pytest)\.main\(|print\(|if __name__ ==|if TYPE_CHECKING|del "
)


def load(space: Namespace, path: str, body: list[ast.stmt] | None = None) -> Module:
    if path not in space.modules:
        space.modules[path] = Module(path)
        Loader(space, space.modules[path]).read(body or ast.parse(space.project.read(path) or "", path).body)
    return space.modules[path]


def top_level(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in body:
        if isinstance(statement, ast.Try) and any(isinstance(one, ast.alias) for one in walk(statement.body)):
            yield from top_level(statement.body + statement.orelse)
        elif isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
            yield from (
                [ast.copy_location(assignment(statement.target.id, statement.value), statement)]
                if statement.value
                else []
            )
        elif not isinstance(statement, ast.Expr | ast.If | ast.Delete) or not is_plumbing(statement):
            yield statement


def is_plumbing(statement: ast.stmt) -> bool:
    text = source([statement])
    return (
        bool(PLUMBING.match(text))
        or "sys.path" in text
        or isinstance(getattr(statement, "value", 0), ast.Constant)
    )


def is_fixture(statement: ast.stmt) -> bool:
    return any(
        last_name(one) in ("fixture", "yield_fixture") for one in getattr(statement, "decorator_list", [])
    )


class Loader:
    def __init__(self, space: Namespace, module: Module) -> None:
        self.space, self.module = space, module
        self.resolver = Resolver(space, lambda path: load(space, path))
        self.scopes: list[set[str]] = []
        self.bodies: list[tuple[Any, list[set[str]]]] = []
        self.maker = TestMaker(
            lambda node, is_iterated: space.constants.value(rewritten(node, self.change), is_iterated)
        )

    def read(self, body: list[ast.stmt]) -> None:
        self.space.patched |= set(patched_names(body))
        for statement in top_level(body):
            if not self.take_import(statement) and not self.take_made_tests(statement):
                self.take(statement)
        # A function's body means what its names stand for once the whole module has run.
        for function, scopes in self.bodies:
            function.body = self.without_imports(function.body)
            self.scopes = [*scopes, own_names(function)]
            function.body = rewritten(function.body, self.change)

    def take(self, statement: ast.stmt) -> None:
        own, space = self.module.own, self.space
        if isinstance(statement, ast.FunctionDef) and is_fixture(statement):
            self.module.fixtures.append(rewritten(statement, self.change))
            return
        is_new = isinstance(statement, ast.Assign | ast.FunctionDef | ast.ClassDef)
        value: Any = rewritten(statement.value, self.change) if isinstance(statement, ast.Assign) else None
        bound = sorted(bound_names([statement]))
        for one in bound:
            if is_new or one not in own:
                own[one] = space.claim(one, object())
            self.module.imported.pop(one, None)
        if isinstance(statement, ast.Assign):
            made: Any = ast.copy_location(
                ast.Assign(rewritten(statement.targets, self.change), value), statement
            )
        else:
            made = rewritten(statement, self.change)
        if isinstance(made, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            vars(made)["written_name"], made.name = made.name, own[made.name]
        vars(made)["path"] = self.module.path
        self.module.body.append(made)
        changed = {root for root in changed_names(made) if root in space.definitions}
        is_effect = not isinstance(made, ast.Assign) or not bound
        space.define({own[one] for one in bound} | changed or ({""} if is_effect else set()), made)

    def take_made_tests(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.ClassDef):
            made = [[test for _, test in self.maker.tests_made_by(one)] or [one] for one in statement.body]
            statement.body = [one for members in made for one in members]
        tests = self.maker.tests_made_by(statement)
        classes = {one.written_name: one for one in self.module.body if isinstance(one, ast.ClassDef)}  # pyright: ignore
        if any(owner and owner not in classes for owner, _ in tests):
            return False
        for owner, test in tests:
            classes[owner].body.append(rewritten(test, self.change)) if owner else self.take(test)
        return bool(tests)

    def take_import(self, statement: ast.stmt) -> bool:
        imported = self.module.imported
        before = dict(imported)
        holes = match(
            statement, "A = importlib.import_module(B)", "A = pytest.importorskip(B)", "A = __import__(B)"
        )
        if (
            holes
            and isinstance(holes["A"], ast.Name)
            and isinstance(text := self.space.constants.get(holes["B"]), str)
        ):
            imported[holes["A"].id] = text.split(".")
        elif isinstance(statement, ast.Import):
            for alias in statement.names:
                parts = alias.name.split(".")
                imported[alias.asname or parts[0]] = parts if alias.asname else parts[:1]
                self.module.submodules += [parts] if len(parts) > 1 and not alias.asname else []
        elif isinstance(statement, ast.ImportFrom):
            owner = statement.module.split(".") if statement.module else []
            for alias in statement.names:
                if alias.name == "*":
                    self.module.stars.append(owner)
                else:
                    imported[alias.asname or alias.name] = [*owner, alias.name]
        else:
            return False
        for one in imported.keys() - before.keys():
            self.module.own.pop(one, None)
        return True

    def without_imports(self, body: list[ast.stmt]) -> list[ast.stmt]:
        """Takes a function's imports as the module's, but for one that runs the student's program."""
        called = {chain(one.func)[0] for one in walk(body) if isinstance(one, ast.Call) and chain(one.func)}
        reloads = any(last_name(one) == "reload" for one in walk(body))

        def change(node: ast.AST) -> ast.AST | None:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                return None
            alias = node.names[0]
            owner = (node.module or "").split(".") if isinstance(node, ast.ImportFrom) else []
            kind, file, rest = self.space.project.find(
                [*filter(None, owner), *alias.name.split(".")], self.module.path
            )
            local = (alias.asname or alias.name).partition(".")[0]
            if kind == "student" and not rest and (reloads or local not in called):
                return ast.Import(
                    [ast.alias(module_name(file), None if local == module_name(file) else local)]
                )
            self.take_import(node)
            return ast.Pass()

        return rewritten(body, change)

    def change(self, node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            shell: Any = with_parts(node, lambda part: part if part in node.body else self.change(part))
            shell.returns, shell.path = None, self.module.path
            self.bodies.append((shell, [scope for scope in self.scopes if "class" not in scope]))
            return shell
        if isinstance(node, ast.arg):
            return ast.arg(node.arg)
        if isinstance(node, (ast.Lambda, ast.ClassDef, *COMPREHENSIONS)):
            self.scopes.append(own_names(node) | ({"class"} if isinstance(node, ast.ClassDef) else set()))
            clone = with_parts(node, self.change)
            self.scopes.pop()
            return clone
        if isinstance(node, ast.Global):
            names = [self.module.own.setdefault(one, one) for one in node.names]
            self.space.rebound.update(names)
            self.space.taken.update(names)
            return ast.Global(names)
        if isinstance(node, ast.Call):
            node = self.with_scope(node)
            call = with_parts(
                node, lambda part: self.resolved(part, True) if part is node.func else self.change(part)
            )
            return self.retargeted(call)
        return self.resolved(node, False)

    def resolved(self, node: Any, is_called: bool) -> ast.AST | None:
        parts = chain(node)
        if not parts:
            return self.change(node) if is_called else None
        if any(parts[0] in scope for scope in self.scopes):
            return None
        if parts == ["__file__"]:
            return ast.Constant(path_in_course(self.module.path))
        shared, rest = self.resolver.shared_name(self.module, parts, is_called)
        if any(shared in scope for scope in self.scopes):
            shared = self.resolver.alias_for(shared)
        made: Any = name(shared)
        for attribute in rest:
            made = ast.Attribute(made, attribute, ast.Load())
        made.ctx = node.ctx
        return made

    def with_scope(self, call: ast.Call) -> ast.Call:
        """The text that `eval` is given may use any name that the module imports."""
        module, find = self.module, self.space.project.find
        if not match(call, "eval(A)") or "eval" in module.own | module.imported:
            return call
        scopes = ["globals()"]
        for owner in module.stars:
            if find(owner, module.path)[0] == "student":
                module.imported.setdefault(owner[-1], owner)
                scopes.append(f"vars({owner[-1]})")
        kinds = {one: find(parts, module.path)[0] for one, parts in module.imported.items()}
        names = [f"{one}={one}" for one, kind in kinds.items() if kind == "student"]
        scopes += [f"dict({', '.join(names)})", "locals()"]
        return expression(f"eval(A, {' | '.join(scopes)})", A=call.args[0])

    def retargeted(self, call: ast.Call) -> ast.Call:
        """`patch("src.calc.input")` names the student's module in a string, which must follow the module."""
        first = call.args[0] if call.args else None
        is_target = last_name(call) in ("patch", "setattr", "delattr", "import_module", "run_module")
        if is_target and isinstance(first, ast.Constant) and isinstance(first.value, str):
            kind, file, rest = self.space.project.find(first.value.split("."), self.module.path)
            if kind == "student":
                call.args[0] = ast.Constant(".".join([module_name(file), *rest]))
        return call


def patched_names(body: list[ast.stmt]) -> Iterator[str]:
    """The attributes that some test may replace."""
    for node in walk(body):
        if isinstance(node, ast.Call) and last_name(node) in ("patch", "object", "setattr", "spy"):
            texts = [getattr(one, "value", None) for one in node.args[:2]]
            yield from (one.rpartition(".")[2] for one in texts if isinstance(one, str))
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr


def changed_names(statement: ast.stmt) -> Iterator[str]:
    """The names whose values a top-level statement may change, as `CASES.append(...)` does."""
    for node in walk_scope([statement]):
        target: Any = None
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            target = node.value.func
            yield from [
                one.id
                for one in node.value.args
                if isinstance(one, ast.Name) and last_name(target) != "append"
            ]
        elif isinstance(node, ast.withitem) and re.match("redirect|patch", last_name(node.context_expr)):
            yield from names_in(getattr(node.context_expr, "args", []))
        elif isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
            target = node
        while isinstance(target, ast.Attribute | ast.Subscript):
            target = target.value
        if isinstance(target, ast.Name):
            yield target.id
