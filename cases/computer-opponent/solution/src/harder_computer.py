"""An opponent that follows up its hits."""

import random
from typing import Final

from .computer_placement import BOARD_SIZE, Coords
from .easy_computer import easy_computer, get_all_shots
from .shot import HIT, Shot

Direction = tuple[int, int]

DIRECTIONS: Final = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def get_hits(previous_shots: list[Shot]) -> list[Coords]:
    """The squares of the hits on ships that are still afloat."""
    hits = []
    for coords, outcome in previous_shots:
        if outcome == HIT:
            hits.append(coords)
    return hits


def is_valid_shot(shot: Coords, processed_shots: list[Coords]) -> bool:
    """Whether a square is on the board and has not been shot yet."""
    x, y = shot
    return 0 <= x < BOARD_SIZE and 0 <= y < BOARD_SIZE and shot not in processed_shots


def apply_direction(coords: Coords, direction: Direction) -> Coords:
    """The square one step from coords in a direction."""
    return coords[0] + direction[0], coords[1] + direction[1]


def find_opposite_shot(coords: Coords, direction: Direction) -> Coords:
    """The square one step from coords against a direction."""
    return apply_direction(coords, (-direction[0], -direction[1]))


def harder_computer(previous_shots: list[Shot]) -> Coords:
    """A shot that continues a line of hits, or else one beside a hit, or else a random one."""
    hits = get_hits(previous_shots)
    used = get_all_shots(previous_shots)
    opposite_candidates = []
    regular_candidates = []
    for shot in hits:
        for direction in DIRECTIONS:
            new_shot = apply_direction(shot, direction)
            if is_valid_shot(new_shot, used):
                regular_candidates.append(new_shot)
            opposite = find_opposite_shot(shot, direction)
            if new_shot in hits and is_valid_shot(opposite, used):
                opposite_candidates.append(opposite)

    if opposite_candidates:
        return random.choice(opposite_candidates)
    if regular_candidates:
        return random.choice(regular_candidates)
    return easy_computer(previous_shots)
