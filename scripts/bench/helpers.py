"""What the generated baselines share."""

import os
import pickle
import re
from typing import Any


def same(actual: Any, expected: Any, any_order: bool) -> bool:
    if type(actual) is not type(expected):
        return isinstance(actual, tuple) and actual == expected
    return sorted(actual) == sorted(expected) if any_order else actual == expected


def tidy(output: str, whitespace: str, ignoring: str | None) -> str:
    if ignoring:
        output = re.sub(ignoring, "", output, flags=re.MULTILINE)
    if whitespace == "exact":
        return output
    if whitespace == "all":
        return "".join(output.split())
    return "\n".join(line.rstrip() for line in output.split("\n")).rstrip()


def replay(name: str, scope: dict[str, Any]) -> None:
    """Makes a judge's calls. It judges nothing, which is to the baseline's advantage."""

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, pid: Any) -> Any:
            return scope[pid[0]][pid[1]]

    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file:
        jobs = Unpickler(file).load()
    for function, times, calls in jobs:
        for arguments in calls:
            for _ in range(times):
                scope[function](*[item[:] if type(item) is list else item for item in arguments])
