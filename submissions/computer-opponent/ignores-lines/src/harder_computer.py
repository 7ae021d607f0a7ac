import random

from .computer_placement import BOARD_SIZE
from .easy_computer import easy_computer, get_all_shots
from .shot import Outcome

DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def get_hits(previous_shots):
    hits = []
    for coords, outcome in previous_shots:
        if outcome == Outcome.HIT:
            hits.append(coords)
    return hits


def is_valid_shot(shot, processed_shots):
    x, y = shot
    if x < 0 or x >= BOARD_SIZE or y < 0 or y >= BOARD_SIZE:
        return False
    return shot not in processed_shots


def apply_direction(coords, direction):
    return (coords[0] + direction[0], coords[1] + direction[1])


def find_opposite_shot(coords, direction):
    return apply_direction(coords, (-direction[0], -direction[1]))


def harder_computer(previous_shots):
    hits = get_hits(previous_shots)
    used = get_all_shots(previous_shots)
    opposite = []
    regular = []
    for shot in hits:
        for direction in DIRECTIONS:
            new_shot = apply_direction(shot, direction)
            if is_valid_shot(new_shot, used):
                regular.append(new_shot)
            if new_shot in hits:
                behind = find_opposite_shot(shot, direction)
                if is_valid_shot(behind, used):
                    opposite.append(behind)
    if len(regular) > 0:
        return random.choice(opposite + regular)
    return easy_computer(previous_shots)
