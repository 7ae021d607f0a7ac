"""Parts 3 and 4: an opponent that follows up its hits.

When a ship sinks, the game rewrites ALL of that ship's entries in previous_shots to SUNK:

    before:  [((3, 4), HIT), ((3, 5), MISS)]
    after:   [((3, 4), SUNK), ((3, 5), MISS), ((4, 4), SUNK)]

So a HIT always belongs to a ship that is still afloat. On the first turn previous_shots is empty.
"""

import random  # noqa: F401

from .computer_placement import BOARD_SIZE, Coords  # noqa: F401
from .easy_computer import easy_computer, get_all_shots  # noqa: F401
from .shot import HIT, MISS, SUNK, Outcome, Shot  # noqa: F401

Direction = tuple[int, int]


def get_hits(previous_shots: list[Shot]) -> list[Coords]:
    """Task 8. Return the square of every shot whose outcome is HIT."""
    return ...


def is_valid_shot(shot: Coords, processed_shots: list[Coords]) -> bool:
    """Task 9. Return True if shot is on the board and not in processed_shots, and False otherwise."""
    return ...


def apply_direction(coords: Coords, direction: Direction) -> Coords:
    """Task 10. Return the pair that you get by adding direction to coords."""
    return ...


def find_opposite_shot(coords: Coords, direction: Direction) -> Coords:
    """Task 10. Return the pair that you get by adding the opposite of direction to coords."""
    return ...


def harder_computer(previous_shots: list[Shot]) -> Coords:
    """Task 11. Return a valid square that continues a line of hits.

    If there is none, return a valid square next to a hit. If there is none, return a random unshot square.
    """
    return ...
