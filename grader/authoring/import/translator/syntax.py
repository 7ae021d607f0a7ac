"""Reading, matching and building syntax trees."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Holes = dict[str, Any]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
SCOPES = (*FUNCTIONS, *COMPREHENSIONS, ast.ClassDef)


class LeftOut(Exception):
    """A test cannot become a case. The message completes "It ..."."""


def rewritten(node: Any, change: Callable[[Any], Any]) -> Any:
    """A copy in which each node is what `change` gives for it. If that is None, its parts are tried."""
    if isinstance(node, list):
        return [rewritten(item, change) for item in node]
    if not isinstance(node, ast.AST):
        return node
    changed = change(node)
    if changed is not None:
        return changed
    return with_parts(node, change)


def with_parts(node: Node, change: Callable[[Any], Any]) -> Node:
    clone = ast.AST.__new__(type(node))
    clone.__dict__.update({key: rewritten(part, change) for key, part in node.__dict__.items()})
    return clone


def copied(node: Any) -> Any:
    return rewritten(node, lambda _: None)


def walk(nodes: ast.AST | Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in [nodes] if isinstance(nodes, ast.AST) else nodes:
        yield from ast.walk(node)


def walk_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Like `walk`, but not into functions, classes and comprehensions."""
    for node in nodes:
        yield node
        if not isinstance(node, SCOPES):
            yield from walk_scope(ast.iter_child_nodes(node))


def has(nodes: Iterable[ast.AST], *kinds: type) -> bool:
    return any(isinstance(node, kinds) for node in walk_scope(nodes))


def names_in(nodes: ast.AST | Iterable[ast.AST]) -> set[str]:
    return {node.id for node in walk(nodes) if isinstance(node, ast.Name)}


def bound_names(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that some statements bind in their own scope."""
    names: set[str] = set()
    for node in walk_scope(nodes):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, COMPREHENSIONS):
            names |= {one.target.id for one in walk(node) if isinstance(one, ast.NamedExpr)}
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(name := getattr(node, "name", None), str):
            names.add(name)
    return names


def parameters(arguments: ast.arguments) -> list[str]:
    every = [
        *arguments.posonlyargs,
        *arguments.args,
        arguments.vararg,
        *arguments.kwonlyargs,
        arguments.kwarg,
    ]
    return [one.arg for one in every if one]


def own_names(scope: ast.AST) -> set[str]:
    """The local names of a function, class or comprehension."""
    if isinstance(scope, COMPREHENSIONS):
        return names_in(one.target for one in scope.generators)
    if isinstance(scope, ast.Lambda):
        return set(parameters(scope.args))
    assert isinstance(scope, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
    declared = [one for one in walk_scope(scope.body) if isinstance(one, ast.Global | ast.Nonlocal)]
    given = [] if isinstance(scope, ast.ClassDef) else parameters(scope.args)
    return (bound_names(scope.body) | set(given)) - {name for one in declared for name in one.names}


def substituted(nodes: Any, values: Mapping[str, ast.expr]) -> Any:
    """A copy with expressions in place of names. A name that is bound can only become another name."""

    def change(node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.Name) and node.id in values:
            value = values[node.id]
            return ast.Name(value.id, node.ctx) if isinstance(value, ast.Name) else copied(value)
        if isinstance(node, (*FUNCTIONS, *COMPREHENSIONS)) and (hidden := own_names(node) & set(values)):
            inner = {key: value for key, value in values.items() if key not in hidden}
            clone = with_parts(node, lambda part: substituted(part, inner))
            # These parts belong to the scope outside.
            if isinstance(clone, COMPREHENSIONS):
                clone.generators[0].iter = substituted(node.generators[0].iter, values)  # pyright: ignore
            else:
                clone.args = substituted(node.args, values)  # pyright: ignore
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler | ast.alias | ast.Nonlocal):
            clone = with_parts(node, change)
        else:
            return None
        rename_binding(clone, values)
        return clone

    return rewritten(nodes, change)


def rename_binding(node: Any, values: Mapping[str, ast.expr]) -> None:
    if isinstance(node, ast.Nonlocal):
        node.names = [getattr(values.get(name), "id", name) for name in node.names]
    elif isinstance(node, ast.alias):
        renamed = getattr(values.get(node.asname or node.name), "id", node.asname)
        node.asname = None if renamed == node.name else renamed
    elif getattr(node, "name", None) in values:
        node.name = getattr(values[node.name], "id", node.name)


@cache
def parsed(template: str) -> ast.stmt:
    return ast.parse(template).body[0]


def statement(template: str, **holes: ast.expr | str) -> Any:
    """A statement from a template, whose capital letters stand for expressions or for names."""
    values = {hole: name(value) if isinstance(value, str) else value for hole, value in holes.items()}
    return substituted(parsed(template), values)


def expression(template: str, **holes: ast.expr | str) -> Any:
    return statement(template, **holes).value


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, ast.Load())


def assignment(identifier: str, value: ast.expr) -> ast.stmt:
    return statement("A = B", A=identifier, B=value)


def match(node: ast.AST, *templates: str) -> Holes | None:
    """What each capital letter stands for, in the first template that fits."""
    for template in templates:
        pattern: Any = parsed(template)
        holes: Holes = {}
        if fits(node, pattern.value if isinstance(node, ast.expr) else pattern, holes):
            return holes
    return None


def fits(node: Any, pattern: Any, holes: Holes) -> bool:
    if isinstance(pattern, ast.Name) and len(pattern.id) == 1 and pattern.id.isupper():
        holes[pattern.id] = node
        return isinstance(node, ast.expr) and not isinstance(node, ast.Starred)
    if type(node) is not type(pattern):
        return False
    if isinstance(pattern, list):
        return len(node) == len(pattern) and all(
            fits(a, b, holes) for a, b in zip(node, pattern, strict=True)
        )
    if not isinstance(pattern, ast.AST):
        return node == pattern
    fields = [field for field in pattern._fields if field not in ("ctx", "kind", "type_comment")]
    return all(fits(getattr(node, field, None), getattr(pattern, field, None), holes) for field in fields)


def chain(node: ast.AST) -> list[str]:
    """The parts of `a.b.c`, or nothing for any other expression."""
    if isinstance(node, ast.Attribute):
        owner = chain(node.value)
        return [*owner, node.attr] if owner else []
    return [node.id] if isinstance(node, ast.Name) else []


def last_name(node: ast.AST) -> str:
    """`c`, for `a.b.c` and for a call of it."""
    target = node.func if isinstance(node, ast.Call) else node
    return getattr(target, "attr", None) or getattr(target, "id", "")


def arguments_of(call: ast.Call, *names: str) -> dict[str, ast.expr]:
    """A call's arguments by name, given the names of its parameters in order."""
    return dict(zip(names, call.args, strict=False)) | {
        word.arg or "**": word.value for word in call.keywords
    }


def defaults_of(arguments: ast.arguments) -> dict[str, ast.expr]:
    positional = reversed([*arguments.posonlyargs, *arguments.args])
    pairs = [
        *zip(positional, reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return {one.arg: value for one, value in pairs if value}


def bind(arguments: ast.arguments, call: ast.Call, is_method: bool) -> dict[str, ast.expr] | None:
    positional = [one.arg for one in [*arguments.posonlyargs, *arguments.args]][is_method:]
    every = parameters(arguments)[is_method:]
    is_spread = any(isinstance(one, ast.Starred) for one in call.args[: len(positional)])
    if is_spread or not all(word.arg for word in call.keywords):
        return None
    given: dict[str, ast.expr] = dict(zip(positional, call.args, strict=False))
    given |= {word.arg: word.value for word in call.keywords if word.arg and word.arg in every}
    spare, spare_words = (
        call.args[len(positional) :],
        [word for word in call.keywords if word.arg not in every],
    )
    if spare and not arguments.vararg or spare_words and not arguments.kwarg:
        return None
    if arguments.vararg:
        given[arguments.vararg.arg] = ast.Tuple(spare, ast.Load())
    if arguments.kwarg:
        given[arguments.kwarg.arg] = ast.Dict(
            [ast.Constant(word.arg) for word in spare_words], [word.value for word in spare_words]
        )
    given |= {key: value for key, value in defaults_of(arguments).items() if key not in given}
    return given if set(given) == set(every) else None


def has_stars(call: ast.Call) -> bool:
    return any(isinstance(one, ast.Starred) for one in call.args) or any(not one.arg for one in call.keywords)


def without_docstring(body: list[ast.stmt]) -> list[ast.stmt]:
    return [one for one in body if not (isinstance(one, ast.Expr) and isinstance(one.value, ast.Constant))]


def source(nodes: Iterable[ast.AST]) -> str:
    return "\n".join(ast.unparse(ast.fix_missing_locations(node)).strip("\n") for node in nodes)
