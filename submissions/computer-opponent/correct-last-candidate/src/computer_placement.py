"""Guesses until a ship fits, places the shortest ship first, and starts all over after a conflict."""

import random

BOARD_SIZE = 8
SHIP_SIZES = [5, 4, 3, 3, 2]


def choose_orientation_and_location(size):
    while 0 < size <= BOARD_SIZE:
        vertical = random.random() < 0.5
        number = random.randrange(BOARD_SIZE * BOARD_SIZE)
        location = (number % BOARD_SIZE, number // BOARD_SIZE)
        if location[int(vertical)] + size <= BOARD_SIZE:
            return vertical, location
    return True, None


def generate_ship_coordinates(location, size, orientation):
    if size == 0:
        return []
    x, y = location
    following = {True: (x, y + 1), False: (x + 1, y)}[orientation]
    return [location] + generate_ship_coordinates(following, size - 1, orientation)


def is_conflict(ship, ships):
    if ship is None:
        return True
    squares = sum(ships, [])
    return len(set(squares + ship)) < len(set(squares)) + len(ship)


def place_ships():
    ships = []
    for size in SHIP_SIZES[::-1]:
        orientation, location = choose_orientation_and_location(size)
        ship = generate_ship_coordinates(location, size, orientation)
        if is_conflict(ship, ships):
            return place_ships()
        ships.append(ship[::-1])
    return ships
