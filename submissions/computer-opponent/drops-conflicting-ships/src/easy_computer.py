import random

from .computer_placement import BOARD_SIZE


def get_all_shots(previous_shots):
    shots = []
    for coords, outcome in previous_shots:
        shots.append(coords)
    return shots


def random_square():
    return (random.randint(0, BOARD_SIZE - 1), random.randint(0, BOARD_SIZE - 1))


def easy_computer(previous_shots):
    used = get_all_shots(previous_shots)
    shot = random_square()
    while shot in used:
        shot = random_square()
    return shot
