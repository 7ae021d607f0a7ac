"""Cases for tests that run the student's file as a program, which must not be imported first."""

import ast
from typing import Any

from .checks import Step
from .namespace import Namespace
from .syntax import arguments_of, match, rewritten, source, statement
from .tidying import assigned

STREAMS = {"stdout": "prints", "stderr": "stderr"}


def script_keys(steps: list[Step], space: Namespace) -> dict[str, Any] | None:
    """The keys of a script case, if the test only runs the program once and looks at what it did."""
    first, *checks = steps
    if not checks and (holes := match(first.value, "R(A, run_name='__main__')")):
        script = space.constants.get(holes["A"])
        is_script = space.dotted(holes["R"]) == "runpy.run_path" and script in space.project.solution
        return {"script": script, **first.expects} if is_script and "raises" not in first.expects else None
    result, call = assigned(first) or ("", first.value)
    if not isinstance(call, ast.Call) or space.dotted(call) != "subprocess.run":
        return None
    given = arguments_of(call, "args")
    command = [space.constants.get(one) for one in getattr(given.get("args"), "elts", [])[1:]]
    options = {key: space.constants.get(value, ...) for key, value in given.items()}
    typed, is_text = options.get("input", ""), options.get("text") or options.get("universal_newlines")
    if (
        not command
        or command[0] not in space.project.solution
        or not all(isinstance(one, str) for one in command)
    ):
        return None
    if (
        not is_text
        or not isinstance(typed, str)
        or {"cwd", "stdin", "env"} & set(options)
        or "stderr" in options
    ):
        return None
    keys: dict[str, Any] = {
        "script": command[0],
        "args": command[1:] or None,
        "stdin": typed and typed.removesuffix("\n") + "\n" or None,
    }
    for step in checks:
        key, value = script_check(step, result)
        if not key or key in keys:
            return None
        keys[key] = value
    # A script case always looks at the exit status, so the test must too.
    return (
        ({"exit": 0} if options.get("check") is True else {}) | keys
        if "exit" in keys or options.get("check") is True
        else None
    )


def script_check(step: Step, result: str) -> tuple[str, Any]:
    holes = match(step.value, "A in B") if step.kind == "assert" else None
    if not holes and list(step.expects) != ["equals"]:
        return "", None
    wanted = holes["A"] if holes else ast.parse(step.expects["equals"], mode="eval").body
    part = source([holes["B"] if holes else step.value]).removeprefix(f"{result}.")
    if isinstance(wanted, ast.Constant) and part in STREAMS and isinstance(wanted.value, str):
        return STREAMS[part] + ("-containing" if holes else ""), wanted.value
    return (
        ("exit", wanted.value)
        if isinstance(wanted, ast.Constant) and part == "returncode" and not holes
        else ("", None)
    )


def whole_test(steps: list[Step], space: Namespace) -> list[ast.stmt]:
    """Steps with no expectations of their own, as one function and its call."""

    def telling(node: Any) -> ast.AST | None:
        holes = isinstance(node, ast.Assert) and not node.msg and match(node.test, "A == B")
        if holes:
            return statement("F(A, B)", F=space.stand_in("check_equal"), **holes)
        is_mute = isinstance(node, ast.Assert) and not node.msg
        return (
            ast.Assert(node.test, ast.Constant(f"This is not true: {source([node.test])}"))
            if is_mute
            else None
        )

    lines = [[ast.Assert(step.value)] if step.kind == "assert" else step.code for step in steps]
    count = max(index + 1 for index, step in enumerate(steps) if step.kind != "try")
    body, ending = (
        [line for code in part for line in rewritten(code, telling)]
        for part in (lines[:count], lines[count:])
    )
    function = statement("def test(): pass")
    function.body = [ast.Try(body, [], [], ending)] if ending else body
    return [function, statement("F(test)", F=space.stand_in("run_test"))]
