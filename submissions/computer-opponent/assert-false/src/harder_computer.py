import random

from .computer_placement import BOARD_SIZE
from .easy_computer import easy_computer, get_all_shots
from .shot import Outcome

DIRECTIONS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def get_hits(previous_shots):
    assert False


def is_valid_shot(shot, processed_shots):
    assert False


def apply_direction(coords, direction):
    assert False


def find_opposite_shot(coords, direction):
    assert False


def harder_computer(previous_shots):
    assert False
