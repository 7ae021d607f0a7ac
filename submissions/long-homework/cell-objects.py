###
### Description: Battleship. Each spot of the grid is a Cell object that
###              keeps the symbol to show and the ship that is there.
###

class Cell:
    """
    One spot on the grid.
    """
    def __init__(self, x, y):
        self.x = x
        self.y = y
        self.symbol = "."
        self.ship = None
        self.part = -1
        self.guessed = False

    def is_empty(self):
        return self.ship is None

    def place(self, ship, part):
        self.ship = ship
        self.part = part
        self.symbol = ship.name[0]

    def mark_miss(self):
        self.symbol = "o"
        self.guessed = True

    def mark_hit(self):
        self.symbol = "*"
        self.guessed = True

    def mark_sunk(self):
        self.symbol = "x"

    def __str__(self):
        return self.symbol


class Ship:
    """
    A ship has a name, a shape and a list of marks.
    """
    def __init__(self, name, shape):
        """
        name: string
        shape: list of (x, y)
        """
        self.name = name
        self.shape = shape
        self.cells = []
        self.marks = [name[0]] * len(shape)
        self.hits = 0

    def take_hit(self, part):
        """
        part: the index in the shape that was hit
        """
        self.marks[self.hits] = "*"
        self.hits += 1

    def print(self):
        """
        Prints something like A*AAA     Aircraft Carrier
        """
        status = "".join(self.marks)
        text = f"{status:<10}{self.name}"
        print(text)

    def is_sunk(self):
        """
        Returns whether every part was hit.
        """
        return self.hits >= len(self.shape)

    def rotate(self, amount):
        """
        amount: quarter turns clockwise
        """
        assert amount >= 0 or amount <= 3
        rotated = []
        for offset in self.shape:
            x = offset[0]
            y = offset[1]
            if amount == 1:
                x, y = y, -x
            elif amount == 2:
                x, y = -x, -y
            elif amount == 3:
                x = -y
                y = x
            rotated.append((x, y))
        self.shape = rotated


class Board:
    """
    The grid. It is stored by columns so that grid[x][y] works.
    """
    def __init__(self, size):
        """
        size: positive int
        """
        self.size = size
        self.grid = []
        for x in range(size):
            column = []
            for y in range(size):
                column.append(Cell(x, y))
            self.grid.append(column)

    def cell_at(self, position):
        return self.grid[position[0]][position[1]]

    def add_ship(self, ship, position):
        """
        ship: Ship
        position: (x, y)
        """
        part = 0
        for offset in ship.shape:
            x = position[0] + offset[0]
            y = position[1] + offset[1]
            assert x >= 0 and y >= 0
            assert x < self.size - 1
            assert y < self.size
            cell = self.cell_at((x, y))
            assert cell.is_empty()
            cell.place(ship, part)
            ship.cells.append(cell)
            part += 1

    def __str__(self):
        digits = 1
        if self.size > 10:
            digits = 2
        bar = " " * digits + " +" + "-" * (self.size * 2 + 1) + "+\n"

        s = bar
        for y in range(self.size - 1, -1, -1):
            s += str(y).ljust(digits)
            s += " |"
            for x in range(self.size):
                s += " " + str(self.grid[x][y])
            s += " |\n"
        s += bar

        if digits == 2:
            s += "    "
            for x in range(self.size):
                if x // 10 == 0:
                    s += "  "
                else:
                    s += " %d" % (x // 10)
            s += "\n"

        s += " " * (digits + 2)
        for x in range(self.size):
            s += " %d" % (x % 10)
        return s

    def print(self):
        """
        Prints the board.
        """
        print(self)

    def has_been_used(self, position):
        """
        position: (x, y)
        Returns whether it was guessed before.
        """
        assert 0 <= position[0] < self.size
        assert 0 <= position[0] < self.size
        cell = self.cell_at(position)
        return cell.guessed

    def attempt_move(self, position):
        """
        position: (x, y)
        Returns "Miss", "Hit" or "Sunk (name)".
        """
        assert 0 <= position[0] < self.size
        assert 0 <= position[1] < self.size
        cell = self.cell_at(position)

        if cell.is_empty():
            cell.mark_miss()
            return "Miss"

        ship = cell.ship
        cell.mark_hit()
        ship.take_hit(cell.part)
        print("hits so far:", ship.hits)

        if ship.is_sunk():
            for other in ship.cells:
                other.mark_sunk()
            return f"Sunk ({ship.name})"
        return "Hit"
