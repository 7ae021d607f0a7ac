"""Rewrites a student's file so that it tells a `Scope` of each value that it makes, stores and tests."""

import _ast as ast
from functools import cache
from types import CodeType
from typing import Any

from ..core.modules import compile_source
from .returns import add_returns, must_lead, sure_return

OPEN_SCOPE = "__watch__"
LOAD = ast.Load()
# No traceback of a watched run is shown, so what we add needs no line of its own.
AT: dict[str, Any] = {"lineno": 1, "col_offset": 0}
CHANGING_METHODS = frozenset(
    "add append clear discard extend insert pop popitem remove reverse setdefault sort update".split()
)
# Python wants these to be what they are, so only what they hold is wrapped.
UNWRAPPED = ("Starred", "keyword", "FormattedValue", "Interpolation")


class Site:
    """One expression, target or statement. Those inside it are numbered from `first` up to its `index`."""

    def __init__(self, kind: str, node: Any, first: int, writer: "Rewriter") -> None:
        # The name of the node's class, or else in lower case what a statement does.
        self.kind = kind
        self.node = node
        self.first = first
        self.index = len(writer.sites)
        self.file = writer.file
        self.statement = writer.statement
        # The tests and loops that decide whether it runs.
        self.deciders = writer.deciders
        self.targets: list[Site] = []
        # A target that is built up, as in `text = text + more`.
        self.grows = False
        # A call that writes to a file.
        self.writes = False
        # The variables and attributes that it changes or, for a test, that hang on it.
        self.names: set[str] = set()
        writer.sites.append(self)


class Rewriter:
    """Adds the sites of one file to `sites`."""

    def __init__(self, sites: list[Site], file: str) -> None:
        self.sites = sites
        self.file = file
        self.statement: Any = None
        self.deciders: tuple[Site, ...] = ()
        self.depth = 0
        self.function: Site | None = None
        # The tests that lead to a `return`, `break` or `continue`, each with whether it is a `return`.
        self.exits: list[tuple[Site, bool]] = []

    def compile(self, source: bytes) -> CodeType:
        tree: Any = compile_source(source, self.file, ast.PyCF_ONLY_AST)
        self.statement = ast.Pass(**AT)
        opening = ast.Call(ast.Name(OPEN_SCOPE, LOAD, **AT), [], [], **AT)
        tree.body = self.scoped(tree.body, opening)
        return compile(tree, self.file, "exec", dont_inherit=True, optimize=0)

    def scoped(self, body: list[Any], opening: Any) -> list[Any]:
        """A body that starts by making its scope, after any docstring or import from `__future__`."""
        count = next((index for index, item in enumerate(body) if not must_lead(item)), len(body))
        scope = ast.Name(f"__scope{self.depth}__", ast.Store(), **AT)
        return [*body[:count], ast.Assign([scope], opening, **AT), *self.block(body[count:])]

    def site(self, kind: str, node: Any, first: int | None = None) -> Site:
        return Site(kind, node, len(self.sites) if first is None else first, self)

    def telling(self, method: str, site: Site, *values: Any) -> Any:
        """`scope.method(index, values)`, which gives back the value."""
        return ast.Call(method_of(self.depth, method), [ast.Constant(site.index, **AT), *values], [], **AT)

    def told(self, method: str, node: Any, around: Any = None) -> tuple[Any, Site]:
        """An expression whose value goes to one of the scope's methods."""
        first = len(self.sites)
        inner = self.expression(node)
        site = self.site(method, around or node, first)
        return self.telling(method, site, inner), site

    def expression(self, node: Any) -> Any:
        kind, first = type(node).__name__, len(self.sites)
        if kind == "NamedExpr":
            node.value = self.expression(node.value)
        elif kind == "Lambda":
            node.body, _ = self.told("give", node.body)
        elif kind == "Yield" and node.value:
            node.value, _ = self.told("give", node.value)
        elif "generators" in node._fields:
            self.comprehension(node)
        elif kind in ("JoinedStr", "TemplateStr"):
            self.inside(node.values, ast.Constant)
        elif kind != "Name" and kind != "Constant":
            self.children(node)
        if kind in UNWRAPPED:
            return node
        site = self.site(kind, node, first)
        if kind == "Call":
            method = getattr(original(node.func), "attr", "")
            names_a_file = any(one.arg == "file" for one in node.keywords)
            site.writes = names_a_file or method.startswith(("write", "dump"))
            if method in CHANGING_METHODS:
                self.note_change(site, node.func)
        wrapped = self.telling("read" if kind == "Name" else "call" if kind == "Call" else "see", site, node)
        wrapped.original = node
        return wrapped

    def inside(self, nodes: list[Any], kept: type) -> None:
        nodes[:] = [node if isinstance(node, kept) else self.expression(node) for node in nodes]

    def children(self, node: Any) -> None:
        for field in node._fields:
            child = getattr(node, field, None)
            if isinstance(child, ast.expr):
                setattr(node, field, self.expression(child))
            elif type(child) is list and field != "ops":
                self.inside(child, type(None))

    def comprehension(self, node: Any) -> None:
        outer = self.deciders
        for clause in node.generators:
            if not clause.is_async:
                site = self.loop(clause, clause.target)
                site.kind = "clause" if clause is node.generators[0] else "loop"
            clause.ifs = [self.told("give", test)[0] for test in clause.ifs]
        for field in node._fields[:-1]:
            setattr(node, field, self.told("give", getattr(node, field))[0])
        self.deciders = outer

    def loop(self, node: Any, place: Any) -> Site:
        node.iter, site = self.told("loop", node.iter, place)
        self.deciders = (*self.deciders, site)
        if all(isinstance(part, ast.Name) for part in flattened(node.target)):
            site.targets = [self.target(node.target)]
        return site

    def target(self, node: Any) -> Site:
        if isinstance(node, (ast.Tuple, ast.List)):
            targets = [self.target(part) for part in node.elts]
            site = self.site("unpack", node)
            site.targets = targets
            return site
        if isinstance(node, (ast.Attribute, ast.Subscript)):
            self.children(node)
        site = self.site("store", node)
        self.note_change(site, node)
        return site

    def note_change(self, site: Site, path: Any) -> None:
        """Of `self.grid[y][x]`, that is `grid`."""
        path = original(path)
        if site.kind != "store" and isinstance(path, ast.Attribute):
            path = original(path.value)
        while isinstance(path, ast.Subscript):
            path = original(path.value)
        for changer in (site, *self.deciders):
            changer.names.add(name_in(path))

    def block(self, body: list[Any]) -> list[Any]:
        outer, rewritten = self.deciders, []
        for node in body:
            self.statement, count = node, len(self.exits)
            rewritten += self.rewrite(node)
            self.deciders = (*self.deciders, *(test for test, _ in self.exits[count:]))
        self.deciders = outer
        return rewritten

    def rewrite(self, node: Any) -> list[Any]:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            self.define(node)
        elif isinstance(node, (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Delete)):
            return self.assignment(node)
        elif isinstance(node, (ast.If, ast.While, ast.For)):
            self.decision(node)
        elif isinstance(node, (ast.Return, ast.Break, ast.Continue)):
            self.exits += [(test, isinstance(node, ast.Return)) for test in self.deciders[-1:]]
            if isinstance(node, ast.Return) and node.value:
                node.value, _ = self.told("give", node.value, node)
            elif isinstance(node, ast.Return):
                site = self.site("end" if hasattr(node, "is_added") else "give", node)
                return [ast.Expr(self.telling("give", site, ast.Constant(None, **AT)), **AT), node]
        elif isinstance(node, ast.Assert):
            node.test, _ = self.told("test", node.test, node)
        elif isinstance(node, ast.Expr) and not must_lead(node):
            self.discard(node)
        elif isinstance(node, (ast.Global, ast.Nonlocal)) and self.function:
            self.function.names.update(node.names)
        else:
            for holder in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
                for field in ("body", "orelse", "finalbody"):
                    if field in holder._fields:
                        setattr(holder, field, self.block(getattr(holder, field)))
        return [node]

    def define(self, node: Any) -> None:
        outer = self.function, self.deciders, self.exits
        self.deciders, self.exits = (), []
        self.function = site = self.site("enter", node)
        parameters = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
        site.targets = [self.site("parameter", one) for one in parameters]
        opening = self.telling("enter", site, *(ast.Name(one.arg, LOAD, **AT) for one in parameters))
        add_returns(node.body)
        self.depth += 1
        node.body = self.scoped(node.body, opening)
        self.depth -= 1
        self.function, self.deciders, self.exits = outer

    def assignment(self, node: Any) -> list[Any]:
        first, written = len(self.sites), getattr(node, "targets", None) or [node.target]
        if isinstance(node, ast.AnnAssign) and not node.value:
            return [node]
        if not isinstance(node, ast.Delete):
            node.value = self.expression(node.value)
        targets = [self.target(one) for one in written]
        site = self.site(type(node).__name__, node, first)
        site.targets = targets
        start = original(getattr(node, "value", None))
        while isinstance(start, ast.BinOp):
            start = original(start.left)
        targets[0].grows = isinstance(node, ast.AugAssign) or name_in(start) == name_in(targets[0].node)
        is_name = isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name)
        values = [ast.Name(written[0].id, LOAD, **AT)] if is_name else []
        method = "update" if isinstance(node, ast.AugAssign) else "assign"
        return [node, ast.Expr(self.telling(method, site, *values), **AT)]

    def decision(self, node: Any) -> None:
        outer, count = self.deciders, len(self.exits)
        if not isinstance(node, ast.If) and (last := sure_return(node.body)):
            last.is_early = True
        if isinstance(node, ast.For):
            site = self.loop(node, node)
        else:
            node.test, site = self.told("test", node.test, node)
            self.deciders = (*outer, site)
        node.body, node.orelse = self.block(node.body), self.block(node.orelse)
        self.deciders = outer
        if not isinstance(node, ast.If):
            # A loop goes on only while nothing leaves it. What follows it hangs on a `return` alone.
            site.deciders += tuple(test for test, _ in self.exits[count:])
            self.exits[count:] = [one for one in self.exits[count:] if one[1]]
        if len(self.exits) > count:
            self.exits.append((site, any(is_return for _, is_return in self.exits[count:])))

    def discard(self, node: Any) -> None:
        value = node.value
        node.value, site = self.told("discard", value, node)
        subject = getattr(value, "func", None) or getattr(value, "left", None)
        if isinstance(value, ast.Call) and not isinstance(original(subject), ast.Attribute):
            subject = next(iter(value.args), None)
        site.names = {name_in(part) for part in path_of(subject or value)} - {"self"}


@cache
def method_of(depth: int, method: str) -> Any:
    return ast.Attribute(ast.Name(f"__scope{depth}__", LOAD, **AT), method, LOAD, **AT)


def original(node: Any) -> Any:
    """The student's own expression inside a wrapped one."""
    return getattr(node, "original", node)


def name_in(node: Any) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def path_of(node: Any) -> list[Any]:
    """`a.b[c]`, `a.b` and `a`."""
    node = original(node)
    return [node, *path_of(node.value)] if isinstance(node, (ast.Attribute, ast.Subscript)) else [node]


def flattened(target: Any) -> list[Any]:
    if isinstance(target, (ast.Tuple, ast.List)):
        return [part for item in target.elts for part in flattened(item)]
    return [target]
