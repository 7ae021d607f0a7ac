"""Lists every place that a ship could go, and picks one."""

import random

BOARD_SIZE = 8
SHIP_SIZES = [5, 4, 3, 3, 2]


def choose_orientation_and_location(size):
    if not 1 <= size <= BOARD_SIZE:
        return False, None
    places = []
    for line in range(BOARD_SIZE):
        for start in range(BOARD_SIZE - size + 1):
            places.append((False, (start, line)))
            if size > 1:
                places.append((True, (line, start)))
    return random.choice(places)


def generate_ship_coordinates(location, size, orientation):
    ship = [location]
    while len(ship) < size:
        x, y = ship[-1]
        ship.append((x + int(not orientation), y + int(orientation)))
    return ship


def is_conflict(ship, ships):
    taken = set()
    for other in ships:
        taken = taken | set(other)
    return ship is None or len(taken & set(ship)) > 0


def place_ships():
    ships = []
    while len(ships) < len(SHIP_SIZES):
        size = SHIP_SIZES[len(ships)]
        orientation, location = choose_orientation_and_location(size)
        ship = generate_ship_coordinates(location, size, orientation)
        if not is_conflict(ship, ships):
            ships.append(ship)
    return ships
