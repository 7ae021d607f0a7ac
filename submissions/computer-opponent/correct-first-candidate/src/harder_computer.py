"""Keeps no lists of candidates: it returns the first that it meets."""

from .computer_placement import BOARD_SIZE
from .easy_computer import easy_computer, get_all_shots
from .shot import HIT

DIRECTIONS = ((0, -1), (-1, 0), (0, 1), (1, 0))


def get_hits(previous_shots):
    hits = []
    for coords, outcome in dict(previous_shots).items():
        if outcome is HIT:
            hits += [coords]
    return hits


def is_valid_shot(shot, processed_shots):
    return min(shot) >= 0 and max(shot) < BOARD_SIZE and shot not in processed_shots


def apply_direction(coords, direction):
    x, y = coords
    dx, dy = direction
    return x + dx, y + dy


def find_opposite_shot(coords, direction):
    x, y = coords
    dx, dy = direction
    return x - dx, y - dy


def harder_computer(previous_shots):
    hits = get_hits(previous_shots)
    used = get_all_shots(previous_shots)
    for needs_line in [True, False]:
        for direction in DIRECTIONS:
            for hit in hits:
                shot = find_opposite_shot(hit, direction)
                if is_valid_shot(shot, used) and (not needs_line or apply_direction(hit, direction) in hits):
                    return shot
    return easy_computer(previous_shots)
