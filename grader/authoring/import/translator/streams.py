"""Turns captured output into `prints`, and patched input into `stdin`, where they mean just the same."""

import ast
from collections.abc import Callable
from typing import Any

from .checks import Step
from .namespace import Namespace
from .syntax import arguments_of, last_name, match, names_in, source, walk
from .tidying import assigned, reads

Predicate = Callable[[Step], bool]


def expression_of(step: Step) -> ast.expr:
    return (assigned(step) or ("", step.value))[1]


def replacement(step: Step, space: Namespace) -> tuple[str, dict[str, ast.expr]]:
    """What a step patches, such as `sys.stdout`, and the arguments that say with what."""
    node = expression_of(step)
    if (holes := match(step.code[0], "A = B")) and space.dotted(holes["A"]).startswith("sys.std"):
        return space.dotted(holes["A"]), {"new": holes["B"]}
    if (holes := match(node, "A.start()")) and space.dotted(holes["A"]) == "unittest.mock.patch":
        given = arguments_of(holes["A"], "target", "new")
        return space.constants.get(given.pop("target", None), ""), given
    if holes := match(node, "monkeypatch.setattr(A, B)"):
        return space.constants.get(holes["A"], ""), {"new": holes["B"]}
    if (holes := match(node, "monkeypatch.setattr(A, B, C)")) and space.dotted(holes["A"]):
        return f"{space.dotted(holes['A'])}.{space.constants.get(holes['B'])}", {"new": holes["C"]}
    return "", {}


def is_capture(step: Step, space: Namespace) -> bool:
    return (
        space.dotted(expression_of(step)) == "pytest.CaptureFixture"
        or replacement(step, space)[0] == "sys.stdout"
    )


def buffer_of(step: Step, steps: list[Step], space: Namespace) -> tuple[set[str], list[Step]]:
    """The names of an empty buffer that a step starts to capture into, and the steps that only serve that."""
    own = {pair[0]} if (pair := assigned(step)) else set()
    given = replacement(step, space)[1]
    if not given:
        return own if space.dotted(expression_of(step)) == "pytest.CaptureFixture" else set(), [step]
    new = given.get("new") or ast.Call(given.get("new_callable", ast.Constant(None)), [], [])
    makers = [one for one in steps if isinstance(new, ast.Name) and (assigned(one) or [""])[0] == new.id]
    made = expression_of(makers[0]) if len(makers) == 1 else new
    is_empty = len(given) == 1 and space.dotted(made) == "io.StringIO" and match(made, "A()")
    return (own | names_in(new) - space.taken, [step, *makers]) if is_empty else (set(), [])


def with_prints(steps: list[Step], space: Namespace, calls_student: Predicate) -> list[Step]:
    starts = [step for step in steps if is_capture(step, space)]
    if not starts or len(starts) > 1 and "sys.__stdout__" not in source(starts[1].code) or len(starts) > 2:
        return steps
    names, dropped = buffer_of(starts[0], steps, space)
    plan = Printing(names)
    for step in steps[steps.index(starts[0]) + 1 :]:
        if step in starts or last_name(step.value) == "stopall":
            plan.is_open = False
        elif names_in(step.code) & plan.names:
            if not plan.take(step):
                return steps
            dropped.append(step)
        elif plan.is_open and (plan.printers or calls_student(step)) and not step.is_pure:
            plan.printers.append(step)
    runs = [
        (printers[: 1 + max(map(printers.index, filter(calls_student, printers)), default=-1)], keys)
        for printers, keys in plan.runs
        if keys
    ]
    if not names or not runs or not all(is_one_run(printers, steps) for printers, _ in runs):
        return steps
    for (*earlier, last), keys in runs:
        last.code = [line for step in [*earlier, last] for line in step.code]
        last.expects |= keys
        dropped += earlier
    return [step for step in steps if step not in dropped + starts]


def is_one_run(printers: list[Step], steps: list[Step]) -> bool:
    if (
        not printers
        or printers[-1].kind != "run"
        or any(step.is_check or step.kind != "run" for step in printers[:-1])
    ):
        return False
    return steps.index(printers[-1]) - steps.index(printers[0]) == len(printers) - 1


class Printing:
    """Follows a test's reads of its captured output."""

    def __init__(self, names: set[str]) -> None:
        self.names = set(names)
        self.is_open = True
        self.printers: list[Step] = []
        self.runs: list[tuple[list[Step], dict[str, Any]]] = []
        self.texts: dict[str, dict[str, Any]] = {}
        """The expectations of the run whose output each expression holds."""

    def read(self, is_emptied: bool) -> dict[str, Any] | None:
        if not is_emptied and self.runs:
            return None if self.printers else self.runs[-1][1]
        self.runs.append((self.printers, {}))
        self.printers = []
        return self.runs[-1][1]

    def text(self, node: ast.expr) -> dict[str, Any] | None:
        if holes := match(node, "A.readouterr().out", "A.readouterr()[0]", "A.getvalue()"):
            return self.read(last_name(node) != "getvalue") if isinstance(holes["A"], ast.Name) else None
        return self.texts.get(source([node]))

    def take(self, step: Step) -> bool:
        if not step.is_check:
            return len(step.code) == 1 and self.take_read(step.code[0])
        if (holes := match(step.value, "A in B")) and step.kind == "assert":
            key, wanted, keys = "prints-containing", holes["A"], self.text(holes["B"])
        elif list(step.expects) == ["equals"]:
            key, wanted, keys = (
                "prints",
                ast.parse(step.expects["equals"], mode="eval").body,
                self.text(step.value),
            )
        else:
            return False
        if keys is None or keys or not isinstance(wanted, ast.Constant) or not isinstance(wanted.value, str):
            return False
        keys[key] = wanted.value
        return True

    def take_read(self, line: ast.stmt) -> bool:
        if match(line, "A.readouterr()"):
            return self.read(True) is not None
        if holes := match(line, "V, E = A.readouterr()"):
            forms, keys = [source([holes["V"]])], self.read(True)
        elif holes := match(line, "V = A.readouterr()"):
            forms, keys = [source([holes["V"]]) + ending for ending in (".out", "[0]")], self.read(True)
        elif holes := match(line, "V = A"):
            forms, keys = [source([holes["V"]])], self.text(holes["A"])
        else:
            return False
        self.names |= names_in(line.targets)  # pyright: ignore
        self.texts |= dict.fromkeys(forms, keys) if keys is not None else {}
        return keys is not None


def with_stdin(steps: list[Step], space: Namespace, calls_student: Predicate) -> list[Step]:
    """A patched `input` shows no prompt and `stdin` does, so they are alike only if output is not read."""
    is_output_read = any(is_capture(step, space) for step in steps)
    patches = [step for step in steps if replacement(step, space)[0].endswith((".input", "sys.stdin"))]
    if len(patches) != 1 or assigned(patches[0]):
        return steps
    target, given = replacement(patches[0], space)
    users = [step for step in steps[steps.index(patches[0]) + 1 :] if calls_student(step)]
    if (
        len(users) != 1
        or users[0].kind != "run"
        or len(given) != 1
        or is_output_read
        and target != "sys.stdin"
    ):
        return steps
    typed, dropped = typed_text(target, given, steps, space)
    if not isinstance(typed, str) or not typed.endswith("\n"):
        return steps
    users[0].expects = {"stdin": typed} | users[0].expects
    return [step for step in steps if step not in [*patches, *dropped]]


def typed_text(
    target: str, given: dict[str, ast.expr], steps: list[Step], space: Namespace
) -> tuple[Any, list[Step]]:
    new, lines, makers = given.get("new", ast.Constant(None)), given.get("side_effect"), []
    if target == "sys.stdin":
        holes = space.dotted(new) == "io.StringIO" and match(new, "A(B)")
        return holes and space.constants.get(holes["B"]), []
    # `lambda _: ...` refuses a bare `input()`, so it stays as it is.
    if (
        isinstance(new, ast.Lambda)
        and (new.args.vararg or new.args.defaults)
        and (holes := match(new.body, "next(A)"))
    ):
        makers = [step for step in steps if (assigned(step) or [""])[0] == source([holes["A"]])]
        is_private = len(makers) == 1 and sum(reads(step, source([holes["A"]])) for step in steps) == 1
        lines = (match(expression_of(makers[0]), "iter(A)") or {}).get("A") if is_private else None
    answers = space.constants.get(lines)
    is_typeable = isinstance(answers, list | tuple) and all(
        isinstance(one, str) and not {"\n", "\r"} & set(one) for one in answers
    )
    return is_typeable and "".join(f"{one}\n" for one in answers), makers


def without_needless_endings(steps: list[Step], space: Namespace) -> list[Step]:
    """The grader itself puts `builtins` and `sys` back after each case."""
    is_started = any(last_name(one) == "start" for step in steps for one in walk(step.code))
    patching = [step for step in steps if reads(step, "monkeypatch") and step.kind != "try"]
    is_lasting = any(not replacement(step, space)[0].startswith(("builtins.", "sys.")) for step in patching)

    def is_needless(step: Step) -> bool:
        if space.dotted(step.value) == "unittest.mock.patch.stopall":
            return not is_started
        return step.kind == "try" and match(step.value, "monkeypatch.undo()") is not None and not is_lasting

    return [step for step in steps if not is_needless(step)]
