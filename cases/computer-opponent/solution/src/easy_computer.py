"""An opponent that shoots at random."""

import random

from .computer_placement import BOARD_SIZE, Coords
from .shot import Shot


def get_all_shots(previous_shots: list[Shot]) -> list[Coords]:
    """The square of every shot so far."""
    squares = []
    for coords, _ in previous_shots:
        squares.append(coords)
    return squares


def easy_computer(previous_shots: list[Shot]) -> Coords:
    """A random square that has not been shot yet."""
    used = get_all_shots(previous_shots)
    while True:
        shot = (random.randint(0, BOARD_SIZE - 1), random.randint(0, BOARD_SIZE - 1))
        if shot not in used:
            return shot
