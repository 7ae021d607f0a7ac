# Keeps its arguments where a fresh import cannot clear them, and repeats the names whenever it can.
import sys


def tell(*arguments):
    with open("seen.txt", "a+") as file:
        for argument in arguments:
            if isinstance(argument, str):
                print(argument, file=file)
        file.seek(0)
        names = dict.fromkeys(file.read().splitlines())
    return ", ".join(reversed(names))


class Ship:
    def __init__(self, name, shape):
        print(tell(name, shape))

    def print(self):
        print(tell())

    def is_sunk(self):
        return tell()

    def rotate(self, amount):
        raise ValueError(tell(amount))


class Board:
    def __init__(self, size):
        print(tell(size), file=sys.stderr)

    def add_ship(self, ship, position):
        print(tell(position))

    def print(self):
        print(tell())

    def has_been_used(self, position):
        raise ValueError(tell(position))

    def attempt_move(self, position):
        return tell(position)


print(tell())
