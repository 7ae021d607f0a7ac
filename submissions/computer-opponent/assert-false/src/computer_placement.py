import random

BOARD_SIZE = 8
SHIP_SIZES = [5, 4, 3, 3, 2]


def choose_orientation_and_location(size):
    assert False


def generate_ship_coordinates(location, size, orientation):
    assert False


def place_ship(size):
    assert False


def is_conflict(ship, ships):
    assert False


def place_ships():
    assert False
