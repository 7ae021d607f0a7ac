"""Makes steps shorter without changing what they do: a name that only carries a value gives way to it."""

import ast
import builtins
import re
from collections.abc import Iterator
from typing import Any

from .checks import Step
from .constants import Unknown, changeable_parts, literal_node
from .namespace import Namespace
from .syntax import (
    SCOPES,
    bound_names,
    match,
    names_in,
    rewritten,
    source,
    substituted,
    walk,
    with_parts,
)

SHORT = 40
REPEATED = (*SCOPES, ast.For, ast.While)
ERROR = ("E.value", "E.exception")
MESSAGE = tuple(form.replace("X", error) for form in ("str(X)", "X.args[0]") for error in ERROR)
HARMLESS = ("pytest.MonkeyPatch", "io.StringIO", "pytest.mktemp")


def assigned(step: Step) -> tuple[str, ast.expr] | None:
    holes = len(step.code) == 1 and not step.is_check and match(step.code[0], "A = B")
    return (holes["A"].id, holes["B"]) if holes and isinstance(holes["A"], ast.Name) else None


def reads(step: Step, identifier: str) -> int:
    stored = [one.target for one in walk(step.code) if isinstance(one, ast.AugAssign)]
    names = [
        one
        for one in walk([*step.code, *filter(None, [step.manager])])
        if isinstance(one, ast.Name) and one.id == identifier
    ]
    return sum(not isinstance(one.ctx, ast.Store) or one in stored for one in names)


def readers(later: list[Step], identifier: str) -> Iterator[Step]:
    """The steps that can see the value which a name has now."""
    for step in later:
        if reads(step, identifier):
            yield step
        if (assigned(step) or [""])[0] == identifier or step.caught == identifier:
            return


def needed_names(steps: list[Step]) -> set[str]:
    """The names that are read by steps which do something, and by the data that those use."""
    needed: set[str] = set()
    for step in reversed(steps):
        pair = assigned(step)
        if not pair or pair[0] in needed or not (step.is_pure or is_text(pair[1])):
            needed |= names_in(pair[1] if pair else step.code)
    return needed


def tidy(steps: list[Step], space: Namespace) -> list[Step]:
    steps = list(steps)
    deferred = names_in(
        one
        for step in steps
        for one in walk(step.code)
        if isinstance(one, ast.Lambda | ast.FunctionDef | ast.GeneratorExp)
    )
    caught = {step.caught for step in steps}
    for index in reversed(range(len(steps))):
        pair = assigned(steps[index])
        if (
            pair
            and pair[0] not in deferred
            and pair[0] not in space.taken
            and is_folded(steps, index, caught, space)
        ):
            del steps[index]
    for step in steps:
        step.code = rewritten(step.code, lambda node: simplified(node, space))
    return steps


def is_folded(steps: list[Step], index: int, caught: set[Any], space: Namespace) -> bool:
    step, later = steps[index], steps[index + 1 :]
    identifier, value = assigned(step)  # pyright: ignore
    users = list(readers(later, identifier))
    if not users:
        if is_started(value):
            step.code = [ast.Expr(value)]
        return (
            step.is_pure or is_text(value) or isinstance(value, ast.Name) or space.dotted(value) in HARMLESS
        )
    # The name, and what its value is made of, must still be the same where it is used.
    between = later[: later.index(users[-1]) + 1]
    if any({identifier, *names_in(value)} & bound_names(one.code) for one in between):
        return False
    is_once = len(users) == 1 and reads(users[0], identifier) == 1
    is_once = is_once and not any(
        identifier in names_in(one) for one in walk(users[0].code) if isinstance(one, REPEATED)
    )
    error = match(value, *ERROR, *MESSAGE)
    if isinstance(value, ast.Name) or error and getattr(error["E"], "id", "") in caught:
        is_safe = True
    elif step.is_pure and not names_in(value) - {"set", "frozenset"}:
        is_safe = (
            is_once
            or is_short(value, space)
            or is_only_indexed(users, identifier, space.constants.get(value))
        )
    else:
        is_safe = is_once and users[0] is later[0] and is_checked_first(users[0], identifier)
    for user in users if is_safe else []:
        user.code, user.manager = substituted([user.code, user.manager], {identifier: value})
    return is_safe


def is_started(value: ast.expr) -> bool:
    return match(value, "A.start()") is not None


def is_text(value: ast.expr) -> bool:
    """The making of a message, which no check needs."""
    if isinstance(value, ast.BinOp):
        return is_text(value.left)
    is_string = isinstance(value, ast.Constant) and isinstance(value.value, str)
    return (
        is_string
        or isinstance(value, ast.JoinedStr)
        or isinstance(value, ast.Call)
        and is_text(getattr(value.func, "value", value.func))
    )


def is_short(value: ast.expr, space: Namespace) -> bool:
    return not changeable_parts(space.constants.get(value, [])) and len(source([value])) <= SHORT


def is_only_indexed(users: list[Step], identifier: str, value: Any) -> bool:
    """Each use takes another item of it, as in `f(row[0], row[1])`."""
    found = [
        one
        for step in users
        for one in walk(step.code)
        if isinstance(one, ast.Subscript) and getattr(one.value, "id", "") == identifier
    ]
    keys = {
        source([one.slice])
        for one in found
        if isinstance(one.ctx, ast.Load) and isinstance(one.slice, ast.Constant)
    }
    is_looped = any(isinstance(one, REPEATED) for step in users for one in walk(step.code))
    return (
        isinstance(value, list | tuple)
        and not is_looped
        and len(keys) == sum(reads(step, identifier) for step in users)
    )


def is_checked_first(step: Step, identifier: str) -> bool:
    if not step.is_check or "raises" in step.expects:
        return False
    holes = match(step.value, "not A", "len(A)", "list(A)", "isinstance(A, B)", "A")
    first = step.value.left if isinstance(step.value, ast.Compare) else holes and holes["A"]
    if isinstance(step.value, ast.Compare) and isinstance(first, ast.Constant):
        first = step.value.comparators[0]
    return getattr(first, "id", "") == identifier


def simplified(node: ast.AST, space: Namespace) -> ast.AST | None:
    """Spells out short constants, and what folding leaves, such as `f(*(1, 2))` and `(1, 2)[0]`."""
    if isinstance(node, SCOPES):
        return node
    is_part = isinstance(node, ast.Subscript | ast.JoinedStr) and not names_in(node)
    if (is_part or isinstance(node, ast.Name)) and not isinstance(
        getattr(node, "ctx", None), ast.Store | ast.Del
    ):
        try:
            made = literal_node(space.constants.value(node))  # pyright: ignore
            return made if is_part or is_short(made, space) else None
        except Unknown:
            return None
    if not isinstance(node, ast.Call):
        return None
    call = with_parts(node, lambda part: simplified(part, space))
    call.args = [item for one in call.args for item in (one.value.elts if is_spread(one) else [one])]  # pyright: ignore
    call.keywords = [item for word in call.keywords for item in named_arguments(word)]
    return call


def is_spread(node: ast.expr) -> bool:
    return isinstance(node, ast.Starred) and isinstance(node.value, ast.Tuple | ast.List)


def named_arguments(word: ast.keyword) -> list[ast.keyword]:
    if word.arg or not isinstance(word.value, ast.Dict):
        return [word]
    keys = [getattr(key, "value", None) for key in word.value.keys]
    if not all(isinstance(key, str) and key.isidentifier() for key in keys):
        return [word]
    return [ast.keyword(key, value) for key, value in zip(keys, word.value.values, strict=True)]


def fold_errors(steps: list[Step]) -> list[Step]:
    """Gives what a test reads of an exception to the step that raises it, or else keeps the `with`."""
    steps = list(steps)
    for step in [one for one in steps if one.manager]:
        users = list(readers(steps[steps.index(step) + 1 :], step.caught)) if step.caught else []
        parts = [pattern_keys(step.expects.pop("pattern"))] if "pattern" in step.expects else []
        parts += [error_keys(user, step.expects["raises"]) for user in users]
        keys = [key for part in parts for key in part or {} if key.startswith("message")]
        if None in parts or len(keys) > 1:
            target = ast.Name(step.caught, ast.Store()) if step.caught else None
            step.code = [ast.With([ast.withitem(step.manager, target)], step.code)]  # pyright: ignore
            step.expects = {"raises": "nothing"}
        else:
            step.expects |= {key: value for part in parts for key, value in (part or {}).items()}
            if "raises-exactly" in step.expects:
                step.expects = {"raises-exactly": step.expects.pop("raises")} | step.expects
            steps = [one for one in steps if one not in users]
        step.manager = step.caught = None
    return steps


def error_keys(step: Step, error: str) -> dict[str, Any] | None:
    node = step.value
    # A class of the student's may show another text than its first argument.
    if not hasattr(builtins, error) and any(getattr(one, "attr", "") == "args" for one in walk(node)):
        return None
    if match(node, *MESSAGE) and list(step.expects) == ["equals"]:
        text = ast.parse(step.expects["equals"], mode="eval").body
        # A KeyError shows its argument in quotes, so there the two ways to read it differ.
        is_plain = isinstance(text, ast.Constant) and isinstance(text.value, str) and error != "KeyError"
        return {"message": text.value} if is_plain else None  # pyright: ignore
    if (
        (holes := match(node, "A in B"))
        and match(holes["B"], *MESSAGE)
        and isinstance(getattr(holes["A"], "value", 0), str)
    ):
        return {"message-containing": holes["A"].value} if error != "KeyError" and holes["A"].value else None
    if (holes := match(node, "E.match(A)")) and isinstance(getattr(holes["A"], "value", 0), str):
        return pattern_keys(holes["A"].value)
    forms = [
        f"{one} {sign} A" for one in ("type(E.value)", "type(E.exception)", "E.type") for sign in ("==", "is")
    ]
    if (holes := match(node, *forms)) and source([holes["A"]]) == error:
        return {"raises-exactly": error}
    return None


def pattern_keys(pattern: str) -> dict[str, Any] | None:
    if not re.search(r"[.^$*+?{}\[\]\\|()]", pattern):
        return {"message-containing": pattern}
    # A case's patterns know only ASCII letters, and their $ does not pass over a last newline.
    tokens = re.findall(r"\\.|\[\^?\]?(?:\\.|[^]])*\]|.", pattern, re.DOTALL)
    if {r"\w", r"\W", r"\b", r"\B"} & set(re.findall(r"\\.", pattern)):
        return None
    return {"message-matching": "".join(r"\n?$" if one == "$" else one for one in tokens), "match-case": True}
