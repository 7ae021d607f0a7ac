"""What tests import from `gradescope_utils`. The decorators leave the marks that Gradescope's do."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from types import ModuleType
from typing import Any

PACKAGE = "gradescope_utils.autograder_utils"

Decorator = Callable[[Any], Any]


def marking(**marks: Any) -> Decorator:
    def mark(test: Any) -> Any:
        for name, value in marks.items():
            setattr(test, f"__{name}__", value)
        return test

    return mark


def passing(keyword: str, setter: Callable[[Any], object], **marks: Any) -> Decorator:
    def decorate(test: Any) -> Any:
        @wraps(test)
        def run(*arguments: Any, **keywords: Any) -> Any:
            return test(*arguments, **keywords | {keyword: setter})

        return marking(**marks)(run)

    return decorate


def marks_of(test: Any) -> dict[str, Any]:
    """As a `TestAnswer` has them."""
    weight, visibility, message, column = (
        getattr(test, f"__{name}__", None)
        for name in ("weight", "visibility", "hide_errors", "leaderboard_column")
    )
    return {
        "weight": weight if type(weight) in (int, float) else None,
        "visibility": visibility and str(visibility),
        "hideErrors": str(message) if message else None,
        "isLeaderboard": column and True,
    }


def provide_gradescope(set_score: Callable[[Any], object]) -> None:
    decorators = {
        "weight": lambda val: marking(weight=val),
        "number": lambda val: marking(number=str(val)),
        "visibility": lambda val: marking(visibility=val),
        "hide_errors": lambda val="Test failed": marking(hide_errors=val),
        "tags": lambda *names: marking(tags=names),
        "partial_credit": lambda weight: passing("set_score", set_score, weight=weight),
        "leaderboard": lambda column_name, sort_order="desc": passing(
            "set_leaderboard_value", lambda value: None, leaderboard_column=column_name
        ),
    }
    files = {
        "SUBMISSION_BASE": ".",
        "check_submitted_files": lambda paths, base=".": [
            path for path in paths if not os.path.isfile(os.path.join(base, path))
        ],
    }
    parts = {"decorators": decorators, "files": files, "json_test_runner": {"JSONTestRunner": None}}
    modules = {"gradescope_utils": {}, PACKAGE: {}, **{f"{PACKAGE}.{name}": parts[name] for name in parts}}
    for name, members in modules.items():
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(members, __path__=[])
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], last, module)
