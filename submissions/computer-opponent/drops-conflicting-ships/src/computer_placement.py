import random

BOARD_SIZE = 8
SHIP_SIZES = [5, 4, 3, 3, 2]


def choose_orientation_and_location(size):
    vertical = random.choice([True, False])
    if size < 1 or size > BOARD_SIZE:
        return (vertical, None)
    max_x = BOARD_SIZE - 1
    max_y = BOARD_SIZE - 1
    if vertical:
        max_y = BOARD_SIZE - size
    else:
        max_x = BOARD_SIZE - size
    return (vertical, (random.randint(0, max_x), random.randint(0, max_y)))


def generate_ship_coordinates(location, size, orientation):
    ship = []
    for i in range(size):
        if orientation:
            ship.append((location[0], location[1] + i))
        else:
            ship.append((location[0] + i, location[1]))
    return ship


def place_ship(size):
    orientation, location = choose_orientation_and_location(size)
    if location is None:
        return None
    return generate_ship_coordinates(location, size, orientation)


def is_conflict(ship, ships):
    if ship is None:
        return True
    for other in ships:
        for square in ship:
            if square in other:
                return True
    return False


def place_ships():
    ships = []
    for size in SHIP_SIZES:
        ship = place_ship(size)
        if not is_conflict(ship, ships):
            ships.append(ship)
    return ships
