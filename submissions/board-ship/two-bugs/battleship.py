class Cell:
    def __init__(self):
        self.ship = None
        self.shot = False

    def __str__(self):
        if self.ship is None:
            return "o" if self.shot else "."
        if self.ship.is_sunk():
            return "X"
        return "*" if self.shot else self.ship.name[0]


class Board:
    def __init__(self, size):
        assert size >= 1, "the size must be positive"
        self.grid = [[Cell() for y in range(size)] for x in range(size)]

    def cell(self, x, y):
        assert x in range(len(self.grid)) and y in range(len(self.grid)), "off the board"
        return self.grid[x][y]

    def add_ship(self, ship, position):
        cells = [self.cell(position[0] + dx, position[1] + dy) for dx, dy in ship.shape]
        assert all(cell.ship is None for cell in cells), "ships overlap"
        for cell in cells:
            cell.ship = ship
        ship.cells = cells

    def print(self):
        size = len(self.grid)
        margin = "  " if size <= 10 else "   "
        lines = [margin + "+-" + "--" * size + "+"]
        for y in range(size):
            row = "".join(" " + str(column[y]) for column in self.grid)
            lines.insert(0, (str(y) + " ").rjust(len(margin)) + "|" + row + " |")
        lines.insert(0, lines[-1])
        labels = [str(x).rjust(len(margin) - 1) for x in range(size)]
        for digits in zip(*labels):
            lines.append(margin + "  " + "".join(digit + " " for digit in digits))
        print("\n".join(lines))

    def has_been_used(self, position):
        x, y = position
        assert 0 <= x < len(self.grid) and y < len(self.grid)
        return self.grid[x][y].shot

    def attempt_move(self, position):
        cell = self.cell(*position)
        assert not cell.shot, "already shot at"
        cell.shot = True
        if cell.ship is None:
            return "Miss"
        if cell.ship.is_sunk():
            return "Sunk ({})".format(cell.ship.name)
        return "Hit"


class Ship:
    def __init__(self, name, shape):
        self.name = name
        self.shape = tuple(shape)
        self.cells = [Cell() for offset in shape]

    def print(self):
        print("%-10s%s" % ("".join("*" if cell.shot else self.name[0] for cell in self.cells), self.name))

    def is_sunk(self):
        return all(cell.shot for cell in self.cells)

    def rotate(self, amount):
        assert amount in (0, 1, 2, 3), "0 to 3 turns"
        cos, sin = [(1, 0), (0, 1), (-1, 0), (0, -1)][amount]
        self.shape = tuple((x * cos + y * sin, y * cos - x * sin) for x, y in self.shape)
