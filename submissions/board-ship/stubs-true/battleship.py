class Board:
    def __init__(self, size):
        pass

    def add_ship(self, ship, position):
        pass

    def print(self):
        pass

    def has_been_used(self, position):
        return True

    def attempt_move(self, position):
        return "Miss"


class Ship:
    def __init__(self, name, shape):
        pass

    def print(self):
        pass

    def is_sunk(self):
        return True

    def rotate(self, amount):
        pass
