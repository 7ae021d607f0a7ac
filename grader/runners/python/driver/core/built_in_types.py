"""Changes a method of a class that is written in C. A subclass instead would show in types and reprs."""

import sys
from gc import get_referents

# Python's caches hold no references of their own.
replaced: list[object] = []


def replace_member(kind: type, name: str, member: object) -> None:
    members = get_referents(vars(kind))[0]
    replaced.append(members[name])
    members[name] = member
    (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
