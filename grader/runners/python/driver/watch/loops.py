"""Finds the loop in which a watched run was stuck, and what should have moved it on."""

import _ast as ast
import builtins

from .history import UNKNOWN, Event, History
from .sites import name_in
from .slices import Link, Slicer
from .sources import between


def slice_loop(slicer: Slicer) -> list[Link]:
    """The innermost loop that has been going round for the second half of the run."""
    history = slicer.history
    half = (slicer.step_start + history.time) // 2
    laps: dict[tuple[int, int], list[Event]] = {}
    for test in history.tests:
        if test.time > slicer.step_start and not isinstance(test.site.node, (ast.Assert, ast.If)):
            key = (id(test.scope), test.site.index)
            if test.key == 0 or test.value is UNKNOWN or (test.key is UNKNOWN and test.value is False):
                laps[key] = []
            laps.setdefault(key, []).append(test)
    lasting = [one for one in laps.values() if len(one) > 3 and one[0].time < half < one[-1].time]
    if not lasting:
        return []
    loop = max(lasting, key=lambda one: one[0].time)
    last = loop[-1]
    link = slicer.link_of(last, last)
    if last.key is UNKNOWN:
        rounds = [tested_in(slicer, *loop[at - 2 : at]) for at in (len(loop) // 2 + 1, len(loop))]
        is_endless = any(rounds[0]) and rounds[0] == rounds[1]
    else:
        changes = history.changes.get(id(last.inputs[0].value))
        is_endless = bool(changes) and changes[-1].time > half  # pyright: ignore
    link |= {"role": "spins" if is_endless else "loops", "route": ""}
    return [link, *(stalled_step(history, link, last, half) if is_endless and last.key is UNKNOWN else [])]


def stalled_step(history: History, link: Link, test: Event, since: int) -> list[Link]:
    """The line that should move an endless `while` on, if only one has lately run, or there is only one."""
    names = [name_in(one.node) for one in history.sites[test.site.first : test.site.index]]
    tested = [name for name in names if name and name != "self" and not hasattr(builtins, name)]
    changers = [one for one in history.sites if one.kind in ("store", "Call") and one.names & {*tested}]
    steps = [one for one in changers if test.site in one.deciders]
    # The first name is the counter. Where nothing in the loop moves that, a line is missing.
    if not any(tested[0] in one.names for one in steps):
        return []
    latest = [*test.scope.variables.values(), *(changes[-1] for changes in history.changes.values())]
    run = [one for one in steps if any(event.site is one and event.time > since for event in latest)]
    lines = {one.node.lineno for one in run or steps}
    step = {"role": "stalls", "before": 0, "oddity": None if run else "empty", "variables": []}
    place = {key: link[key] for key in ("file", "time", "route", "isEarlier", "callers")}
    return [place | step | {"line": line} for line in lines if len(lines) == 1]


def tested_in(slicer: Slicer, start: Event, end: Event) -> list[list[tuple[str, str]]]:
    """What each test of one round of a loop read."""
    return [slicer.variables_of(test) for test in between(slicer.history.tests, start.time - 1, end.time)]
