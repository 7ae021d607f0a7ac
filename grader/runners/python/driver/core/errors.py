"""Describes an exception as JSON. A student's own `__str__` could hang or lie, so it is never called."""

import builtins
from collections.abc import Collection
from types import FrameType, TracebackType
from typing import Any

from .values import quoted, type_name

MOST_FRAMES = 20
MOST_CHARACTERS = 1000
HEAP_TYPE = 1 << 9
BUILT_IN = {name: kind for name, kind in vars(builtins).items() if isinstance(kind, type)}

ancestry = vars(type)["__mro__"].__get__
type_flags = vars(type)["__flags__"].__get__
traceback_of = vars(BaseException)["__traceback__"].__get__
arguments_of = vars(BaseException)["args"].__get__

Place = tuple[str, int, str]


class Missing(Exception):
    """The step itself used a name or an attribute that does not exist."""

    def __init__(self, name: str, owner: str | None, available: Collection[Any]) -> None:
        self.name = name
        self.owner = owner
        self.available = [name for name in available if type(name) is str and not name.startswith("__")]


class Described(Exception):
    """Carries the protocol's `Raised` for an exception that needed a closer look."""


def describe(
    error: BaseException,
    own_files: Collection[str],
    message: str | None = None,
    check: tuple[str, str] | None = None,
) -> str:
    """The protocol's `Raised`."""
    if type(error) is Described:
        return error.args[0]
    if type(error) is Missing:
        return describe_missing(error)
    kind = type(error)
    message = message_of(error) if message is None else message
    text = f'{{"type":{quoted(honest_name(kind))},"message":{quoted(message)}'
    if check:
        text += f',"check":{{"source":{quoted(check[0])},"values":{quoted(check[1])}}}'
    bases = [quoted(honest_name(base)) for base in ancestry(kind)[1:] if is_specific(base)]
    if bases:
        text += f',"bases":[{",".join(bases[:50])}]'
    return f'{text},"frames":{frames_json(ends_of(error, own_files), own_files)}}}'


def describe_missing(error: Missing) -> str:
    name = quoted(error.name)
    if error.owner is None:
        kind, message, owner = "NameError", f"name {error.name!r} is not defined", ""
    else:
        kind, message = "AttributeError", f"{error.owner[:200]!r} object has no attribute {error.name!r}"
        owner = f'"owner":{quoted(error.owner[:200])},'
    available = ",".join(quoted(name[:200]) for name in sorted(error.available)[:200])
    missing = f'{{"name":{name},{owner}"available":[{available}]}}'
    return f'{{"type":"{kind}","message":{quoted(message)},"frames":[],"missing":{missing}}}'


def is_specific(kind: type) -> bool:
    return kind is not Exception and kind is not BaseException and issubclass(kind, BaseException)


def honest_name(kind: type) -> str:
    """A class that only borrows the name of a built-in exception must not pass for it."""
    name = str.__str__(type_name(kind))[:200]
    return name if BUILT_IN.get(name, kind) is kind else f"your own {name}"


def message_of(error: BaseException) -> str:
    arguments = arguments_of(error)
    if not arguments:
        return ""
    if issubclass(type(error), SyntaxError):
        arguments = arguments[:1]
    elif is_plain(arguments, 3):
        base: Any = next(kind for kind in ancestry(type(error)) if not type_flags(kind) & HEAP_TYPE)
        if issubclass(base, BaseException):
            return base.__str__(error)[:MOST_CHARACTERS]
    shown = [str(item) if is_plain(item, 3) else f"<{type_name(type(item))}>" for item in arguments[:10]]
    return ", ".join(shown)[:MOST_CHARACTERS]


def is_plain(value: Any, depth: int) -> bool:
    kind = type(value)
    if kind is tuple or kind is list:
        return depth > 0 and len(value) <= 100 and all(is_plain(item, depth - 1) for item in value)
    if kind is int:
        return value.bit_length() < 4000
    return value is None or kind is str or kind is bool or kind is float or kind is bytes


def places_of(error: BaseException) -> list[Place]:
    """Where an exception went, outermost first."""
    return [*map(place_in, links_of(error)), *syntax_place(error)]


def ends_of(error: BaseException, own_files: Collection[str]) -> list[Place]:
    """`places_of`, less the middle of a runaway recursion, which is slow to read and is never shown."""
    links = links_of(error)
    if len(links) > 4 * MOST_FRAMES:
        ends = [*map(place_in, links[:MOST_FRAMES] + links[-MOST_FRAMES:])]
        halves = ends[:MOST_FRAMES], ends[MOST_FRAMES:]
        if all(sum(file in own_files for file, _, _ in half) >= MOST_FRAMES // 2 for half in halves):
            return ends + syntax_place(error)
    return [*map(place_in, links), *syntax_place(error)]


def links_of(error: BaseException) -> list[TracebackType]:
    links: list[TracebackType] = []
    link = traceback_of(error)
    while link is not None:
        links.append(link)
        link = link.tb_next
    return links


def place_in(link: TracebackType) -> Place:
    code = link.tb_frame.f_code
    return code.co_filename, link.tb_lineno or code.co_firstlineno, code.co_name


def syntax_place(error: BaseException) -> list[Place]:
    if not type_flags(type(error)) & HEAP_TYPE and isinstance(error, SyntaxError):
        if type(error.filename) is str and type(error.lineno) is int:
            return [(error.filename, error.lineno, "<module>")]
    return []


def places_above(frame: FrameType | None) -> list[Place]:
    """The calls that led to a frame, outermost first."""
    places: list[Place] = []
    while frame is not None:
        places.append((frame.f_code.co_filename, frame.f_lineno or 1, frame.f_code.co_name))
        frame = frame.f_back
    return places[::-1]


def frames_json(places: list[Place], own_files: Collection[str]) -> str:
    """The student's own frames. Of a runaway recursion, only the two ends."""
    own = [place for place in places if place[0] in own_files]
    del own[MOST_FRAMES // 2 : -MOST_FRAMES // 2]
    frames = [
        f'{{"file":{quoted(file)},"line":{max(line, 1)},"function":{quoted(function[:200])}}}'
        for file, line, function in own
    ]
    return f"[{','.join(frames)}]"
