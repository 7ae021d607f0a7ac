from standard_ships import *
from tetris_ships import Tee


class Ship:
    def __init__(self, name, shape):
        self.name = name
        self.shape = shape
        self.hits = [False] * len(shape)

    def print(self):
        status = "".join("*" if hit else self.name[0] for hit in self.hits)
        print(status.ljust(10) + self.name)

    def is_sunk(self):
        return all(self.hits)

    def rotate(self, amount):
        assert 0 <= amount <= 3
        for _ in range(amount):
            self.shape = [(y, -x) for x, y in self.shape]


class Board:
    def __init__(self, size):
        assert size > 0
        self.size = size
        self.parts = {}
        self.shots = [[False] * size for _ in range(size)]

    def on_board(self, x, y):
        return 0 <= x < self.size and 0 <= y < self.size

    def add_ship(self, ship, position):
        for part, (dx, dy) in enumerate(ship.shape):
            x, y = position[0] + dx, position[1] + dy
            assert self.on_board(x, y)
            assert (x, y) not in self.parts
            self.parts[x, y] = (ship, part)

    def symbol(self, position):
        if position not in self.parts:
            return "o" if self.has_been_used(position) else "."
        ship, part = self.parts[position]
        if ship.is_sunk():
            return "X"
        return "*" if ship.hits[part] else ship.name[0]

    def print(self):
        columns = range(self.size)
        width = len(str(self.size - 1))
        border = " " * width + " +" + "-" * (2 * self.size + 1) + "+"
        print(border)
        for y in reversed(columns):
            print(f"{y:>{width}} |", *[self.symbol((x, y)) for x in columns], "|")
        print(border)
        if self.size > 10:
            print(" " * (width + 2), *[x // 10 or " " for x in columns])
        print(" " * (width + 2), *[x % 10 for x in columns])

    def has_been_used(self, position):
        assert self.on_board(*position)
        return self.shots[position[1]][position[0]]

    def attempt_move(self, position):
        assert self.on_board(*position)
        assert not self.has_been_used(position)
        self.shots[position[1]][position[0]] = True
        if position not in self.parts:
            return "Miss"
        ship, part = self.parts[position]
        ship.hits[part] = True
        return f"Sunk ({ship.name})" if ship.is_sunk() else "Hit"
