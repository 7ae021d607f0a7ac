"""Serves `zoneinfo` from the IANA database as the moment-timezone package packs it."""

import json
from functools import cache
from io import BytesIO, FileIO
from itertools import accumulate
from struct import pack
from typing import Any

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWX"
YEAR = 366 * 24 * 3600
# `machine/emscripten.ts` puts it there.
DATABASE = "/lib/zones.json"


@cache
def zones() -> dict[str, list[str]]:
    """Each zone's abbreviations, offsets, periods and changes."""
    with FileIO(DATABASE) as file:
        packed = json.load(file)
    found = {name: fields[:4] for name, *fields in (zone.split("|") for zone in packed["zones"])}
    return found | {alias: found[name] for name, alias in (link.split("|") for link in packed["links"])}


def seconds(minutes: str) -> int:
    """Of a number in base 60, whose one digit after the point is the seconds."""
    whole, _, part = minutes.lstrip("-").partition(".")
    total = 0
    for digit in whole + (part[:1] or "0"):
        total = total * 60 + DIGITS.index(digit)
    return -total if minutes.startswith("-") else total


def zone_file(abbreviations: str, offsets: str, periods: str, changes: str) -> bytes:
    """In the TZif format. The packed form does not mark summer time: it is a short time ahead."""
    names, east = abbreviations.split(), [-seconds(offset) for offset in offsets.split()]
    times = [*accumulate(map(seconds, changes.split()))]
    order = [DIGITS.index(digit) for digit in periods]
    summers = {
        order[at]
        for at in range(1, len(times))
        if east[order[at - 1]] < east[order[at]] > east[order[at + 1]] and times[at] - times[at - 1] < YEAR
    }
    text = "".join(f"{name}\0" for name in dict.fromkeys(names)).encode()
    starts = [text.index(f"{name}\0".encode()) for name in names]
    kinds = [pack(">lBB", east[at], at in summers, starts[at]) for at in range(len(names))]
    counts = pack(">6l", 0, 0, 0, len(times), len(kinds), len(text))
    start = b"TZif2" + bytes(15)
    body = pack(f">{len(times)}q", *times) + bytes(order[1:]) + b"".join(kinds) + text
    return start + bytes(24) + start + counts + body + b"\n\n"


def serve_zones(module: Any) -> None:
    """Adapts `zoneinfo._common`."""

    def load_tzdata(key: str) -> BytesIO:
        if key not in zones():
            raise module.ZoneInfoNotFoundError(f"No time zone found with key {key}")
        return BytesIO(zone_file(*zones()[key]))

    module.load_tzdata = load_tzdata


def list_zones(module: Any) -> None:
    """Adapts `zoneinfo._tzpath`."""
    module.available_timezones = lambda: set(zones())
