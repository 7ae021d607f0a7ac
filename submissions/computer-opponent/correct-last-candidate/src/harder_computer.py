"""Rates each free square of a grid, and takes the last of the best."""

from . import easy_computer
from .shot import Outcome

BOARD_SIZE = 8


def get_hits(previous_shots):
    hits = []
    for index in range(len(previous_shots) - 1, -1, -1):
        if previous_shots[index][1].name == "HIT":
            hits.append(previous_shots[index][0])
    return hits


def is_valid_shot(shot, processed_shots):
    for other in processed_shots:
        if other == shot:
            return False
    return shot[0] in range(BOARD_SIZE) and shot[1] in range(BOARD_SIZE)


def apply_direction(coords, direction):
    moved = []
    for axis, place in enumerate(coords):
        moved.append(place + direction[axis])
    return tuple(moved)


def find_opposite_shot(coords, direction):
    return apply_direction(coords, (direction[0] * -1, direction[1] * -1))


def harder_computer(previous_shots):
    # Two spare rows and columns catch the steps past either edge.
    grid = []
    for _ in range(BOARD_SIZE + 2):
        grid.append([None] * (BOARD_SIZE + 2))
    for (x, y), outcome in previous_shots:
        grid[x][y] = outcome

    hit = Outcome.HIT
    best = None
    best_rating = 1
    for x in range(BOARD_SIZE):
        for y in range(BOARD_SIZE):
            for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
                if grid[x][y] is None and grid[x + dx][y + dy] == hit:
                    rating = 1 + int(grid[x + 2 * dx][y + 2 * dy] == hit)
                    if rating >= best_rating:
                        best, best_rating = (x, y), rating
    return best or easy_computer.easy_computer(previous_shots)
