"""What a shot can do. This file is provided: the grader uses its own copy, so do not change it."""

from enum import Enum


class Outcome(Enum):
    """When a ship sinks, the game rewrites all of its HIT entries in previous_shots to SUNK."""

    MISS = 0
    HIT = 1
    SUNK = 2


# One entry of previous_shots, such as ((3, 4), HIT).
Shot = tuple[tuple[int, int], Outcome]

MISS = Outcome.MISS
HIT = Outcome.HIT
SUNK = Outcome.SUNK
