"""Places the ships in a random order, and empties the lists that it is given."""

import random

BOARD_SIZE = 8
SHIP_SIZES = [5, 4, 3, 3, 2]


def choose_orientation_and_location(size):
    vertical = bool(random.randint(0, 1))
    if size not in range(1, BOARD_SIZE + 1):
        return vertical, None
    location = [random.choice(range(BOARD_SIZE))]
    location.insert(int(vertical), random.choice(range(BOARD_SIZE + 1 - size)))
    return vertical, tuple(location)


def generate_ship_coordinates(location, size, orientation):
    square = list(location)
    ship = []
    for _ in range(size):
        ship.append(tuple(square))
        square[int(orientation)] += 1
    return ship


def is_conflict(ship, ships):
    while ship and ships:
        for square in ships.pop():
            if square in ship:
                return True
    return ship is None


def place_ships():
    random.shuffle(SHIP_SIZES)
    ships = []
    for size in SHIP_SIZES:
        ship = None
        while is_conflict(ship, ships.copy()):
            vertical, location = choose_orientation_and_location(size)
            ship = generate_ship_coordinates(location, size, vertical)
        ships.insert(0, ship)
    return ships
