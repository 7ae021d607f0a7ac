# Sets of squares are bits of an int, and offsets are complex numbers. It also takes every liberty that the
# handout leaves: methods return self, letters are capitals, and a failed check ruins the board.
import sys


class RuleError(AssertionError):
    pass


class Ship:
    __slots__ = ("title", "points", "bits", "board")

    def __init__(self, name, shape):
        assert 1 <= len(shape) <= 9
        self.title, self.points = name, [complex(*offset) for offset in shape]
        self.bits, self.board = [0] * len(shape), None

    def marks(self):
        shots = self.board.shots if self.board else 0
        return ["*" if shots & bit else self.title[0].upper() for bit in self.bits]

    def print(self):
        sys.stdout.write(f"{''.join(self.marks()):10}{self.title}\n")
        return self

    def is_sunk(self):
        return set(self.marks()) == {"*"}

    def rotate(self, amount):
        assert self.board is None and amount in range(4)
        self.points = [point * (-1j) ** amount for point in self.points]
        return self


class Board:
    def __init__(self, size):
        assert 0 < size < 100
        self.n, self.fleet, self.taken, self.shots = size, [], 0, 0

    def require(self, condition):
        if not condition:
            self.__dict__.clear()
            raise RuleError("against the rules")

    def bit(self, x, y):
        self.require(0 <= x < self.n and 0 <= y < self.n)
        return 1 << (y * self.n + x)

    def add_ship(self, ship, position):
        self.require(ship.board is None and not self.shots)
        points = [point + complex(*position) for point in ship.points]
        ship.bits, ship.board = [self.bit(round(p.real), round(p.imag)) for p in points], self
        self.require(not self.taken & sum(ship.bits))
        self.taken |= sum(ship.bits)
        self.fleet.append(ship)
        return self

    def print(self):
        n, wide = self.n, self.n > 10
        cells = ["o" if bit == "1" else "." for bit in f"{self.shots:0{n * n}b}"[::-1]]
        for ship in self.fleet:
            for bit, mark in zip(ship.bits, ship.marks()):
                cells[bit.bit_length() - 1] = "X" if ship.is_sunk() else mark
        edge = "+" + "-" * (2 * n + 1) + "+"
        rows = [(y, f"| {' '.join(cells[y * n : y * n + n])} |") for y in range(n)][::-1]
        axes = [" " * 10 + "".join(digit * 10 for digit in "123456789")] * wide + ["0123456789" * 10]
        for label, text in [("", edge), *rows, ("", edge), *[("", "  " + " ".join(a[:n])) for a in axes]]:
            sys.stdout.write(f"{label:>{1 + wide}} {text}\n")
        return self

    def has_been_used(self, position):
        return bool(self.shots & self.bit(*position))

    def attempt_move(self, position):
        bit = self.bit(*position)
        self.require(not self.shots & bit)
        self.shots |= bit
        for ship in self.fleet:
            if bit in ship.bits:
                return f"Sunk ({ship.title})" if ship.is_sunk() else "Hit"
        return "Miss"
