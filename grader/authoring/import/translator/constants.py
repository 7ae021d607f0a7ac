"""Works out plain data from its syntax. It knows only operations that change nothing."""

import ast
import math
import operator
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from .syntax import COMPREHENSIONS, last_name

MAX_ITEMS = 20_000
MAX_WORK = 200_000
MAX_LITERAL_LENGTH = 20_000

OPERATORS: dict[type, Callable[..., Any]] = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv},
    **{ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.Pow: operator.pow},
    **{ast.BitOr: operator.or_, ast.BitAnd: operator.and_, ast.BitXor: operator.xor},
    **{ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Not: operator.not_},
    **{ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le},
    **{
        ast.Gt: operator.gt,
        ast.GtE: operator.ge,
        ast.In: lambda a, b: a in b,
        ast.NotIn: lambda a, b: a not in b,
    },
}
PURE = [abs, bool, chr, dict, float, frozenset, int, len, list, max, min, ord, range, repr, round, set]
PURE += [sorted, str, sum, tuple]
LAZY = {"enumerate": enumerate, "reversed": reversed, "zip": zip}
BUILT_INS: dict[str, Callable[..., Any]] = {function.__name__: function for function in PURE}
METHODS = {"join", "format", "split", "splitlines", "strip", "lstrip", "rstrip", "lower", "upper", "title"}
METHODS |= {"replace", "startswith", "items", "keys", "values", "get", "copy", "union"}
DISPLAYS: dict[type, type] = {ast.List: list, ast.Tuple: tuple, ast.Set: set}


class Unknown(Exception):
    """The value is not known without running something."""


class Constants:
    """`look_up` gives the value of a name. `is_free` says that a name is Python's built-in."""

    def __init__(self, look_up: Callable[[str], Any], is_free: Callable[[str], bool]) -> None:
        self.look_up = look_up
        self.is_free = is_free
        self.work = 0

    def value(self, node: ast.expr, is_iterated: bool = False) -> Any:
        self.work = 0
        try:
            return self.items(node, {}) if is_iterated else self.of(node, {})
        except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
            raise Unknown from None

    def get(self, node: ast.expr | None, default: Any = None) -> Any:
        try:
            return default if node is None else self.value(node)
        except Unknown:
            return default

    def knows(self, node: ast.expr) -> bool:
        return self.get(node, Unknown) is not Unknown

    def of(self, node: ast.expr, local: dict[str, Any]) -> Any:
        self.work += 1
        if self.work > MAX_WORK:
            raise Unknown
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name):
            return local[node.id] if node.id in local else self.look_up(node.id)
        if isinstance(node, ast.List | ast.Tuple | ast.Set):
            return DISPLAYS[type(node)](self.spread(node.elts, local))
        if isinstance(node, ast.Dict):
            made: dict[Any, Any] = {}
            for key, item in zip(node.keys, node.values, strict=True):
                made.update({self.of(key, local): self.of(item, local)} if key else self.of(item, local))
            return made
        if isinstance(node, ast.UnaryOp):
            return OPERATORS[type(node.op)](self.of(node.operand, local))
        if isinstance(node, ast.BinOp):
            return operate(node.op, self.of(node.left, local), self.of(node.right, local))
        if isinstance(node, ast.Compare) and len(node.ops) == 1:
            return compare(node.ops[0], self.of(node.left, local), self.of(node.comparators[0], local))
        if isinstance(node, ast.IfExp):
            return self.of(node.body if self.of(node.test, local) else node.orelse, local)
        if isinstance(node, ast.Subscript):
            return self.of(node.value, local)[self.of(node.slice, local)]
        if isinstance(node, ast.Slice):
            return slice(*[part and self.of(part, local) for part in (node.lower, node.upper, node.step)])
        if isinstance(node, ast.JoinedStr):
            return "".join(self.of(part, local) for part in node.values)
        if isinstance(node, ast.FormattedValue):
            convert = {114: repr, 115: str, 97: ascii}.get(node.conversion, lambda value: value)
            spec = self.of(node.format_spec, local) if node.format_spec else ""
            return format(convert(self.of(node.value, local)), spec)
        if isinstance(node, ast.ListComp | ast.SetComp):
            return (list if isinstance(node, ast.ListComp) else set)(self.comprehend(node, local))
        if isinstance(node, ast.DictComp):
            return dict(self.comprehend(node, local))
        if isinstance(node, ast.Call):
            return self.call(node, local)
        raise Unknown

    def spread(self, nodes: list[ast.expr], local: dict[str, Any]) -> Iterator[Any]:
        for node in nodes:
            yield from (
                self.items(node.value, local) if isinstance(node, ast.Starred) else [self.of(node, local)]
            )

    def items(self, node: ast.expr, local: dict[str, Any]) -> list[Any]:
        """An iterator can be used up, so it is known only where it is read at once."""
        if isinstance(node, ast.GeneratorExp):
            return list(self.comprehend(node, local))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in LAZY:
            if not self.is_free(node.func.id):
                raise Unknown
            count = len(node.args) if node.func.id == "zip" else 1
            given = [self.items(one, local) for one in node.args[:count]]
            words = {word.arg or "": self.of(word.value, local) for word in node.keywords}
            return list(LAZY[node.func.id](*given, *self.spread(node.args[count:], local), **words))
        return list(self.of(node, local))

    def comprehend(self, node: Any, local: dict[str, Any], depth: int = 0) -> Iterator[Any]:
        assert isinstance(node, COMPREHENSIONS)
        if depth == len(node.generators):
            pair = isinstance(node, ast.DictComp)
            yield (self.of(node.key, local), self.of(node.value, local)) if pair else self.of(node.elt, local)
            return
        loop = node.generators[depth]
        for item in self.items(loop.iter, local):
            inner = local | dict(unpack(loop.target, item))
            if all(self.of(test, inner) for test in loop.ifs):
                yield from self.comprehend(node, inner, depth + 1)

    def call(self, node: ast.Call, local: dict[str, Any]) -> Any:
        called = last_name(node)
        if called == "deepcopy":
            function: Callable[..., Any] = deepcopy
        elif isinstance(node.func, ast.Attribute) and called in METHODS:
            function = getattr(self.of(node.func.value, local), called)
        elif isinstance(node.func, ast.Name) and called in BUILT_INS and self.is_free(called):
            function = BUILT_INS[called]
        else:
            raise Unknown
        is_reader = called in ("join", "list", "tuple", "set", "sum", "sorted") and len(node.args) == 1
        given = [self.items(node.args[0], local)] if is_reader else list(self.spread(node.args, local))
        return bounded(
            function(*given, **{word.arg or "": self.of(word.value, local) for word in node.keywords})
        )


def bounded(value: Any) -> Any:
    if hasattr(value, "__len__") and len(value) > MAX_ITEMS:
        raise Unknown
    return value


def operate(op: ast.operator, left: Any, right: Any) -> Any:
    if isinstance(op, ast.Pow) and abs(right) * math.log2(abs(left) + 1) > 1000:
        raise Unknown
    for many, times in ((left, right), (right, left)):
        if isinstance(op, ast.Mult) and hasattr(many, "__len__") and len(many) * times > MAX_ITEMS:
            raise Unknown
    return bounded(OPERATORS[type(op)](left, right))


def compare(op: ast.cmpop, left: Any, right: Any) -> bool:
    if isinstance(op, ast.Is | ast.IsNot) and (right is None or isinstance(right, bool)):
        return (left is right) == isinstance(op, ast.Is)
    return OPERATORS[type(op)](left, right)


def unpack(target: ast.expr, value: Any) -> list[tuple[str, Any]]:
    """The name and value of each variable that an assignment sets."""
    if isinstance(target, ast.Name):
        return [(target.id, value)]
    if not isinstance(target, ast.Tuple | ast.List) or not isinstance(value, tuple | list | str):
        raise Unknown
    if len(target.elts) != len(value):
        raise Unknown
    return [pair for part, item in zip(target.elts, value, strict=True) for pair in unpack(part, item)]


def parts_of(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if not isinstance(value, str | bytes | range) and hasattr(value, "__iter__"):
        for item in value:
            yield from parts_of(item)


def changeable_parts(value: Any) -> list[int]:
    return [id(part) for part in parts_of(value) if isinstance(part, list | dict | set)]


def literal(value: Any) -> str:
    """The value as Python, if it is plain data of a size that is fit to read."""
    for count, part in enumerate(parts_of(value)):
        is_plain = part is None or isinstance(part, int | str | bytes | list | tuple | dict | set | frozenset)
        if count > MAX_ITEMS or not (is_plain or isinstance(part, float) and math.isfinite(part)):
            raise Unknown
    if len(text := repr(value)) > MAX_LITERAL_LENGTH:
        raise Unknown
    return text


def literal_node(value: Any) -> ast.expr:
    return ast.parse(literal(value), mode="eval").body
