import random

from .computer_placement import BOARD_SIZE


def get_all_shots(previous_shots):
    assert False


def random_square():
    assert False


def easy_computer(previous_shots):
    assert False
