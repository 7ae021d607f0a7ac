"""Says what Python's parser sees in a file, as `model/inventory.ts` describes it. It runs nothing."""

from _ast import AST, PyCF_ONLY_AST
from collections.abc import Callable, Mapping
from json import dumps
from typing import Any

from .bindings import Bindings, LineAndColumn
from .modules import compile_source

KEYWORDS = "yield while for break continue global nonlocal try with import assert raise match lambda"
# The word that a policy has for each kind of node.
CONSTRUCTS = {
    "ListComp": "list-comprehension",
    "SetComp": "set-comprehension",
    "DictComp": "dict-comprehension",
    "GeneratorExp": "generator-expression",
    "IfExp": "ternary",
    "YieldFrom": "yield",
    "AsyncFor": "for",
    "AsyncWith": "with",
    "TryStar": "try",
    "ImportFrom": "import",
    "ClassDef": "class",
    "Delete": "del",
} | {word.title(): word for word in KEYWORDS.split()}
WITHOUT_CODE = {"ctx", "op", "ops", "type_comment", "type_ignores", "kind"}
# More of one thing in a file would only swell the answer.
MOST_OF_ONE = 50
MOST_RETRIES = 40


class Walk:
    """One pass over a tree. It keeps a stack of its own, since Python accepts very deep expressions."""

    def __init__(self, tree: AST) -> None:
        self.module = Bindings("module", None, None)
        self.constructs: list[tuple[LineAndColumn, str]] = []
        self.imports: list[dict[str, str]] = []
        self.definitions: list[dict[str, Any]] = []
        self.used: list[tuple[LineAndColumn, str, bool, Bindings]] = []
        self.stack: list[tuple[Any, Bindings]] = [(tree, self.module)]
        stack = self.stack
        while stack:
            node, scope = stack.pop()
            kind = type(node)
            word, visit, fields = PLANS.get(kind) or plan_for(kind)
            if word:
                self.constructs.append((start_of(node), word))
            if visit and visit(self, node, scope):
                continue
            for field in fields:
                child = getattr(node, field, None)
                if type(child) is list:
                    stack += [(item, scope) for item in child]
                elif isinstance(child, AST):
                    stack.append((child, scope))

    def push(self, scope: Bindings, *nodes: Any) -> None:
        self.stack += [(node, scope) for node in nodes]

    # A visitor returns True if it has seen to the node's children.

    def name(self, node: Any, scope: Bindings, is_called: bool = False) -> bool:
        """A name, or a chain of attributes. After any other expression, its first part is empty."""
        if type(node.ctx).__name__ != "Load":
            if hasattr(node, "id"):
                scope.bind(node.id, start_of(node))
            return False
        parts, base = [], node
        while type(base).__name__ == "Attribute":
            parts.append(base.attr)
            base = base.value
        parts.append(getattr(base, "id", ""))
        if not parts[-1]:
            self.push(scope, base)
        self.used.append(((node.end_lineno, node.end_col_offset), ".".join(parts[::-1]), is_called, scope))
        return True

    def call(self, node: Any, scope: Bindings) -> bool:
        if type(node.func).__name__ not in ("Name", "Attribute"):
            return False
        # The second argument of `isinstance` names a type, and uses nothing.
        arguments = node.args[:1] if getattr(node.func, "id", "") == "isinstance" else node.args
        calls = [one for one in node.args[len(arguments) :] if type(one).__name__ != "Name"]
        self.push(scope, *arguments, *calls, *node.keywords)
        return self.name(node.func, scope, is_called=True)

    def assignment(self, node: Any, scope: Bindings) -> bool:
        for target in getattr(node, "targets", None) or [node.target]:
            if not hasattr(target, "id"):
                self.push(scope, target)
                continue
            binder = scope
            while binder.kind == "comprehension" and binder.outer:
                binder = binder.outer
            binder.bind(target.id, (node.end_lineno, node.end_col_offset))
            if type(node.value).__name__ == "Lambda":
                node.value.name = target.id
        self.push(scope, node.value)
        return True

    def definition(self, node: Any, scope: Bindings) -> bool:
        is_class, is_lambda = not hasattr(node, "args"), type(node.body) is not list
        owner = scope.owner
        if hasattr(node, "name"):
            scope.bind(node.name, (node.end_lineno, node.end_col_offset))
            scope.defined.add(node.name)
            body = [] if is_lambda else node.body
            first = constant_in(body[0]) if body else None
            owner = {
                "name": f"{scope.owner['name']}.{node.name}" if scope.owner else node.name,
                "line": node.lineno,
                "kind": "class" if is_class else "method" if scope.kind == "class" else "function",
                "isNested": bool(scope.owner) and scope.kind != "class",
                "hasDocstring": type(first) is str and bool(first.strip()),
                "isUnwritten": bool(body) and all(map(is_placeholder, body)),
                "mentions": set(),
            }
            self.definitions.append(owner)
        inner = Bindings("class" if is_class else "function", scope, owner)
        self.push(inner, *([node.body] if is_lambda else node.body))
        self.push(scope, *getattr(node, "decorator_list", ()))
        if is_class:
            self.push(scope, *node.bases, *node.keywords)
            return True
        given = node.args
        self.push(scope, *given.defaults, *given.kw_defaults)
        for argument in (*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg):
            if argument:
                inner.bind(argument.arg, (0, 0))
                self.annotation(argument.annotation, scope)
        self.annotation(getattr(node, "returns", None), scope)
        return True

    def annotated(self, node: Any, scope: Bindings) -> bool:
        self.annotation(node.annotation, scope)
        return self.assignment(node, scope)

    def annotation(self, node: Any, scope: Bindings) -> None:
        """The types that an annotation names are not uses. Any other code in it is."""
        self.push(Bindings("annotation", scope, None), node)

    def comprehension(self, node: Any, scope: Bindings) -> bool:
        first, *others = node.generators
        results = [getattr(node, field, None) for field in ("elt", "key", "value")]
        self.push(Bindings("comprehension", scope, scope.owner), *results, first.target, *first.ifs, *others)
        self.push(scope, first.iter)
        return True

    def capture(self, node: Any, scope: Bindings) -> bool:
        if name := getattr(node, "name", None) or getattr(node, "rest", None):
            scope.bind(name, start_of(node))
        return False

    def make_global(self, node: Any, scope: Bindings) -> bool:
        for name in node.names:
            self.module.bind(name, start_of(node))
        return True

    def bring_in(self, node: Any, scope: Bindings) -> bool:
        module = getattr(node, "module", None)
        source = "." * getattr(node, "level", 0) + (f"{module}." if module else "")
        for alias in node.names:
            loads, top = source + alias.name, alias.name.partition(".")[0]
            target = loads if source or alias.asname else top
            self.imports.append({"local": alias.asname or top, "target": target, "loads": loads})
        return True

    def inventory(self) -> dict[str, Any]:
        uses: list[tuple[LineAndColumn, tuple[str, bool, bool]]] = []
        for at, name, is_called, scope in self.used:
            binding = scope.binding(name.partition(".")[0], at)
            if scope.owner and (binding != "variable" or "." in name):
                scope.owner["mentions"].add(name)
            if is_called or not (binding or name[0] == "." or scope.kind == "annotation"):
                uses.append((at, (name, is_called, bool(binding))))
        return {
            "constructs": [{"line": line, "word": word} for line, word in first_few(self.constructs)],
            "uses": [
                {"line": line, "name": name, "isCalled": is_called, "isBound": is_bound}
                for line, (name, is_called, is_bound) in first_few(uses)
            ],
            "imports": self.imports,
            "definitions": sorted(self.definitions, key=lambda definition: definition["line"]),
        }


Visitor = Callable[[Walk, Any, Bindings], bool]
VISITORS: dict[str, Visitor] = {
    kind: visit
    for kinds, visit in {
        "Name Attribute": Walk.name,
        "Call": Walk.call,
        "Assign NamedExpr": Walk.assignment,
        "AnnAssign": Walk.annotated,
        "FunctionDef AsyncFunctionDef Lambda ClassDef": Walk.definition,
        "ListComp SetComp DictComp GeneratorExp": Walk.comprehension,
        "ExceptHandler MatchAs MatchStar MatchMapping": Walk.capture,
        "Global": Walk.make_global,
        "Import ImportFrom": Walk.bring_in,
    }.items()
    for kind in kinds.split()
}
Plan = tuple[str | None, Visitor | None, tuple[str, ...]]
PLANS: dict[type, Plan] = {}


def plan_for(kind: Any) -> Plan:
    """What to do at a kind of node. Lists of nodes may also hold strings and None, which have no fields."""
    name = kind.__name__
    fields = () if name == "Constant" else getattr(kind, "_fields", ())
    plan = CONSTRUCTS.get(name), VISITORS.get(name), tuple(one for one in fields if one not in WITHOUT_CODE)
    PLANS[kind] = plan
    return plan


def start_of(node: Any) -> LineAndColumn:
    return node.lineno, node.col_offset


def constant_in(statement: Any) -> object:
    """The value of a statement that is one constant, or else the statement."""
    value = statement.value if type(statement).__name__ == "Expr" else None
    return value.value if value and type(value).__name__ == "Constant" else statement


def is_placeholder(statement: Any) -> bool:
    kind = type(statement).__name__
    if kind == "Return":
        return statement.value is None or type(statement.value).__name__ == "Constant"
    return kind in ("Pass", "Raise") or constant_in(statement) is not statement


def first_few(found: list[tuple[LineAndColumn, Any]]) -> list[tuple[int, Any]]:
    counts: dict[Any, int] = {}
    kept = []
    for (line, _), what in sorted(found):
        counts[what] = counts.get(what, 0) + 1
        if counts[what] <= MOST_OF_ONE:
            kept.append((line, what))
    return kept


def inventory_of(source: bytes, path: str) -> dict[str, Any]:
    """Past a syntax error, prose can read like code, so only the lines above it count."""
    lines = source.splitlines(keepends=True)
    end = len(lines)
    for attempt in range(MOST_RETRIES + end.bit_length() + 1):
        try:
            tree: Any = compile_source(b"".join(lines[:end]), path, PyCF_ONLY_AST)
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            end = min(line, end) - 1 if attempt < MOST_RETRIES else end // 2
            continue
        return {**Walk(tree).inventory(), "isWhole": end == len(lines)}
    raise AssertionError("An empty file parses.")


def inventories_json(files: Mapping[str, bytes]) -> str:
    """Each Python file's inventory by its path, or null for one that is too deep or too large to parse."""
    inventories: dict[str, dict[str, Any] | None] = {}
    for path, source in files.items():
        if path.endswith(".py"):
            try:
                inventories[path] = inventory_of(source, path)
            except (RecursionError, MemoryError):
                inventories[path] = None
    return dumps(inventories, default=sorted, separators=(",", ":"))
