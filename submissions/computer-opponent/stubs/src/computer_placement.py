"""Part 1: lay out the computer's fleet. (0, 0) is the top-left square, and y grows downward."""

import random  # noqa: F401
from typing import Final

BOARD_SIZE: Final = 8
SHIP_SIZES: Final = [5, 4, 3, 3, 2]

Coords = tuple[int, int]
Ship = list[Coords]


def choose_orientation_and_location(size: int) -> tuple[bool, Coords | None]:
    """Task 1. Return a random orientation and a random top-left square at which the whole ship fits.

    True is vertical and False is horizontal. Every place where the ship fits must be able to come up.
    If size is below 1 or above BOARD_SIZE, the square is None.
    """
    return ...


def generate_ship_coordinates(location: Coords, size: int, orientation: bool) -> Ship:
    """Task 2. Return the squares of a ship in order, starting at location. A vertical ship grows in y."""
    assert size > 0
    return ...


def place_ship(size: int) -> Ship | None:
    """Written for you. Return the squares of a ship at a random place, or None if it cannot fit."""
    orientation, location = choose_orientation_and_location(size)
    if location is None:
        return None
    return generate_ship_coordinates(location, size, orientation)


def is_conflict(ship: Ship | None, ships: list[Ship]) -> bool:
    """Task 3. Return True if ship is None or shares a square with one of ships, and False otherwise."""
    return ...


def place_ships() -> list[Ship]:
    """Task 4. Return one randomly placed ship for each size in SHIP_SIZES, with no conflicts."""
    return ...
