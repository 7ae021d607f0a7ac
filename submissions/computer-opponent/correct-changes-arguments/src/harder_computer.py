"""Shuffles its history and its directions, and prints as it goes."""

import random

from .computer_placement import BOARD_SIZE
from .easy_computer import easy_computer, get_all_shots
from .shot import MISS, SUNK

DIRECTIONS = [(0, 1), (0, -1), (1, 0), (-1, 0)]


def get_hits(previous_shots):
    random.shuffle(previous_shots)
    hits = []
    for coords, outcome in previous_shots:
        if outcome not in (MISS, SUNK):
            hits.append(coords)
    return hits


def is_valid_shot(shot, processed_shots):
    on_board = -1 < shot[0] < BOARD_SIZE and -1 < shot[1] < BOARD_SIZE
    return on_board and shot not in set(processed_shots)


def apply_direction(coords, direction):
    return direction[0] + coords[0], direction[1] + coords[1]


def find_opposite_shot(coords, direction):
    return apply_direction(coords, (0 - direction[0], 0 - direction[1]))


def harder_computer(previous_shots):
    hits = get_hits(previous_shots)
    print("hits so far:", hits)
    random.shuffle(DIRECTIONS)
    queue = []
    for hit in hits:
        for direction in DIRECTIONS:
            queue.append(apply_direction(hit, direction))
            if queue[-1] in hits:
                queue.insert(0, find_opposite_shot(hit, direction))
    used = get_all_shots(previous_shots.copy())
    for candidate in queue:
        if is_valid_shot(candidate, used):
            return candidate
    return easy_computer(previous_shots)
