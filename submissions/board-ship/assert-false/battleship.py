class Ship:
    def __init__(self, name, shape):
        assert False

    def print(self):
        assert False

    def is_sunk(self):
        assert False

    def rotate(self, amount):
        assert False


class Board:
    def __init__(self, size):
        assert False

    def add_ship(self, ship, position):
        assert False

    def print(self):
        assert False

    def has_been_used(self, position):
        assert False

    def attempt_move(self, position):
        assert False
