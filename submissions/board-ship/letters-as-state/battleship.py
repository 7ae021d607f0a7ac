from dataclasses import dataclass


@dataclass
class Ship:
    name: str
    shape: list
    turns: int = 0

    def __post_init__(self):
        self.status = self.name[0] * len(self.shape)

    def print(self):
        print((self.status + " " * 10)[:10], self.name, sep="")

    def is_sunk(self):
        return self.status.strip("*") == ""

    def rotate(self, amount):
        assert -1 < amount < 4
        self.turns += amount

    def offsets(self):
        for x, y in self.shape:
            for _ in range(self.turns):
                x, y = y, -x
            yield x, y


class Board:
    def __init__(self, size):
        assert size > 0
        self.size = size
        self.letters = ["."] * size**2
        self.fleet = []

    def index(self, x, y):
        assert 0 <= x <= self.size - 1
        assert 0 <= y <= self.size - 1
        return (self.size - 1 - y) * self.size + x

    def add_ship(self, ship, position):
        indices = [self.index(position[0] + x, position[1] + y) for x, y in ship.offsets()]
        for index in indices:
            assert self.letters[index] == "."
            self.letters[index] = ship.name[0]
        self.fleet.append((ship, indices))

    def print(self):
        width = 2 if self.size >= 11 else 1
        border = "+".rjust(width + 2) + "+".rjust(2 * self.size + 2, "-")
        text = border + "\n"
        for row in range(self.size):
            letters = self.letters[row * self.size : (row + 1) * self.size]
            text += " ".join([str(self.size - 1 - row).rjust(width), "|", *letters, "|\n"])
        text += border
        for digit in range(width):
            text += "\n" + " " * (width + 2) + "".join(" " + f"{x:{width}}"[digit] for x in range(self.size))
        print(text)

    def has_been_used(self, position):
        return self.letters[self.index(*position)] in "o*X"

    def attempt_move(self, position):
        index = self.index(*position)
        assert not self.has_been_used(position)
        if self.letters[index] == ".":
            self.letters[index] = "o"
            return "Miss"
        ship, indices = next(entry for entry in self.fleet if index in entry[1])
        part = indices.index(index)
        ship.status = ship.status[:part] + "*" + ship.status[part + 1 :]
        self.letters[index] = "*"
        if not ship.is_sunk():
            return "Hit"
        for index in indices:
            self.letters[index] = "X"
        return "Sunk (%s)" % ship.name
