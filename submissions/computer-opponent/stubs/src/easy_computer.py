"""Part 2: an opponent that shoots at random.

previous_shots lists the bot's shots so far, oldest first, such as [((3, 4), MISS), ((0, 7), HIT)].
On the first turn it is empty.
"""

import random  # noqa: F401

from .computer_placement import BOARD_SIZE, Coords  # noqa: F401
from .shot import Shot


def get_all_shots(previous_shots: list[Shot]) -> list[Coords]:
    """Task 5. Return the (x, y) square of every shot in previous_shots."""
    return ...


def easy_computer(previous_shots: list[Shot]) -> Coords:
    """Task 6. Return a random square that has not been shot. Each such square must be able to come up."""
    return ...
