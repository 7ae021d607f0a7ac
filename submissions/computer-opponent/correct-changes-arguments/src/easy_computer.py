"""Shuffles its history, and crosses it off a list of all the squares."""

import random

from .computer_placement import BOARD_SIZE

SQUARES = []
for number in range(BOARD_SIZE * BOARD_SIZE):
    SQUARES.append((number // BOARD_SIZE, number % BOARD_SIZE))


def get_all_shots(previous_shots):
    random.shuffle(previous_shots)
    shots = []
    while previous_shots:
        shots.append(previous_shots.pop()[0])
    return shots


def easy_computer(previous_shots):
    free = SQUARES.copy()
    for square in get_all_shots(previous_shots):
        free.remove(square)
    return random.choice(free)
