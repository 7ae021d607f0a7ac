"""Lays out the computer's fleet. (0, 0) is the top-left square, and y grows downward."""

import random
from typing import Final

BOARD_SIZE: Final = 8
SHIP_SIZES: Final = [5, 4, 3, 3, 2]

Coords = tuple[int, int]
Ship = list[Coords]


def choose_orientation_and_location(size: int) -> tuple[bool, Coords | None]:
    """A random orientation (True is vertical) and a top-left square where the ship fits, if any."""
    vertical = random.choice([True, False])
    if size < 1 or size > BOARD_SIZE:
        return vertical, None
    along = random.randint(0, BOARD_SIZE - size)
    across = random.randint(0, BOARD_SIZE - 1)
    if vertical:
        return vertical, (across, along)
    return vertical, (along, across)


def generate_ship_coordinates(location: Coords, size: int, orientation: bool) -> Ship:
    """The squares of a ship, in order from its top-left one."""
    x, y = location
    ship = []
    for step in range(size):
        if orientation:
            ship.append((x, y + step))
        else:
            ship.append((x + step, y))
    return ship


def place_ship(size: int) -> Ship | None:
    """The squares of a ship at a random place on the board, or None if it cannot fit."""
    orientation, location = choose_orientation_and_location(size)
    if location is None:
        return None
    return generate_ship_coordinates(location, size, orientation)


def is_conflict(ship: Ship | None, ships: list[Ship]) -> bool:
    """Whether ship is None or shares a square with one of ships."""
    if ship is None:
        return True
    for other in ships:
        for square in ship:
            if square in other:
                return True
    return False


def place_ships() -> list[Ship]:
    """A random fleet in which no two ships overlap."""
    ships = []
    for size in SHIP_SIZES:
        ship = None
        while is_conflict(ship, ships):
            ship = place_ship(size)
        ships.append(ship)
    return ships
