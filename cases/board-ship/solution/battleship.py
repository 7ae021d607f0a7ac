"""The model solution: one player's board, and the ships on it."""

Position = tuple[int, int]

STATUS_WIDTH = 10


class Ship:
    """A named shape that remembers which of its parts have been hit."""

    def __init__(self, name: str, shape: list[Position]) -> None:
        self.name = name
        self.shape = shape
        self.hits = [False] * len(shape)

    def print(self) -> None:
        status = ""
        for part in range(len(self.shape)):
            status += self.symbol(part)
        print(status + " " * (STATUS_WIDTH - len(status)) + self.name)

    def is_sunk(self) -> bool:
        return self.hits.count(True) == len(self.shape)

    def rotate(self, amount: int) -> None:
        assert 0 <= amount <= 3
        # Each turn builds a new list, since other ships may share the old one.
        for _ in range(amount):
            self.shape = [(y, -x) for x, y in self.shape]

    def hit(self, part: int) -> None:
        self.hits[part] = True

    def symbol(self, part: int) -> str:
        if self.hits[part]:
            return "*"
        return self.name[0]


class Board:
    """A square grid with (0, 0) at the bottom left."""

    def __init__(self, size: int) -> None:
        assert size > 0
        self.size = size
        # For each square with a ship on it: that ship, and the square's index in its shape.
        self.parts: dict[Position, tuple[Ship, int]] = {}
        self.shots: set[Position] = set()

    def add_ship(self, ship: Ship, position: Position) -> None:
        for part, offset in enumerate(ship.shape):
            x = position[0] + offset[0]
            y = position[1] + offset[1]
            assert 0 <= x < self.size and 0 <= y < self.size
            assert (x, y) not in self.parts
            self.parts[(x, y)] = (ship, part)

    def print(self) -> None:
        width = len(str(self.size - 1))
        border = " " * (width + 1) + "+" + "-" * (2 * self.size + 1) + "+"
        print(border)
        for y in range(self.size - 1, -1, -1):
            cells = [self.symbol((x, y)) for x in range(self.size)]
            print(str(y).rjust(width) + " | " + " ".join(cells) + " |")
        print(border)

        indent = " " * (width + 3)
        if self.size > 10:
            tens = [" " if x < 10 else str(x // 10) for x in range(self.size)]
            print(indent + " ".join(tens))
        units = [str(x % 10) for x in range(self.size)]
        print(indent + " ".join(units))

    def has_been_used(self, position: Position) -> bool:
        x, y = position
        assert 0 <= x < self.size and 0 <= y < self.size
        return position in self.shots

    def attempt_move(self, position: Position) -> str:
        x, y = position
        assert 0 <= x < self.size and 0 <= y < self.size
        assert position not in self.shots
        self.shots.add(position)

        if position not in self.parts:
            return "Miss"
        ship, part = self.parts[position]
        ship.hit(part)
        if ship.is_sunk():
            return "Sunk (" + ship.name + ")"
        return "Hit"

    def symbol(self, position: Position) -> str:
        if position in self.parts:
            ship, part = self.parts[position]
            if ship.is_sunk():
                return "X"
            return ship.symbol(part)
        if position in self.shots:
            return "o"
        return "."
