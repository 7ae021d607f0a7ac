"""Counts a random number of free squares into the board."""

import random

from .computer_placement import BOARD_SIZE


def get_all_shots(previous_shots):
    shots = []
    for shot in previous_shots:
        shots.insert(0, shot[0])
    return shots


def easy_computer(previous_shots):
    used = set(get_all_shots(previous_shots))
    to_skip = int(random.random() * (BOARD_SIZE**2 - len(used)))
    for y in range(BOARD_SIZE):
        for x in range(BOARD_SIZE):
            if (x, y) not in used:
                if to_skip == 0:
                    return (x, y)
                to_skip -= 1
