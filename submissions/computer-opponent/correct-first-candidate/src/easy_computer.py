"""Lists the free squares, and picks one."""

import random

from .computer_placement import BOARD_SIZE


def get_all_shots(previous_shots):
    return list(dict(previous_shots).keys())


def easy_computer(previous_shots):
    outcomes = dict(previous_shots)
    free = []
    for x in range(BOARD_SIZE):
        for y in range(BOARD_SIZE):
            if (x, y) not in outcomes:
                free.append((x, y))
    return free[random.randrange(len(free))]
