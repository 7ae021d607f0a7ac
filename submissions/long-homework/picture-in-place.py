"""battleship.py

The board is stored already drawn: a list of lines, where each line is a list
of characters, with the frame and the numbers in it. A move only has to
change the right character.
"""

from dataclasses import dataclass, field


@dataclass
class Part:
    """One piece of a ship."""

    offset: tuple
    letter: str
    square: tuple = field(default=None)


class Ship:
    """A list of parts with a name."""

    def __init__(self, name, shape):
        """Make one part for each offset."""
        self.name = name
        self.parts = []
        for offset in shape:
            self.parts.append(Part(offset, name[0]))

    def status(self):
        """The letters of the parts, in order."""
        text = ""
        for part in self.parts:
            text += part.letter
        return text

    def print(self):
        """Show the status and the name."""
        text = self.status().ljust(10)
        text += self.name
        text += " "
        print(text)

    def is_sunk(self):
        """Whether all parts are stars."""
        remaining = len(self.parts)
        for part in self.parts:
            if part.letter == "*":
                remaining -= 1
        return remaining == 0

    def rotate(self, amount):
        """Turn each part about the origin."""
        try:
            assert amount in range(4)
        except AssertionError:
            amount = amount % 4
        for part in self.parts:
            x, y = part.offset
            for _ in range(amount):
                x, y = y, -x
            part.offset = (x, y)


class Board:
    """The picture, and the ships in it."""

    def __init__(self, size):
        """Draw the empty picture."""
        assert size > 1
        self.size = size
        self.ships = []
        self.history = {}
        self.gutter = 1 if size < 10 else 2
        self.lines = []

        self.lines.append(self.make_frame())
        for y in range(size - 1, -1, -1):
            self.lines.append(self.make_row(y))
        self.lines.append(self.make_frame())
        if self.gutter == 2:
            self.lines.append(self.make_axis(10))
        self.lines.append(self.make_axis(1))

    def make_frame(self):
        """The line above and below the water."""
        text = " " * (self.gutter + 1)
        text += "+"
        text += "-" * (self.size * 2 + 1)
        text += "+"
        return list(text)

    def make_row(self, y):
        """One line of water."""
        text = str(y).rjust(self.gutter)
        text += " | "
        text += ". " * self.size
        text += "|"
        return list(text)

    def make_axis(self, place):
        """One line of digits. place is 10 or 1."""
        text = " " * (self.gutter + 2)
        for x in range(self.size):
            digit = x // place % 10
            if place == 10 and digit < 0:
                text += "  "
            else:
                text += " " + str(digit)
        return list(text)

    def locate(self, square):
        """Which line and which column a square is drawn at."""
        x, y = square
        line = self.size - y
        column = self.gutter + 3 + 2 * x
        return line, column

    def read(self, square):
        """The character of a square."""
        line, column = self.locate(square)
        return self.lines[line][column]

    def draw(self, square, character):
        """Change the character of a square."""
        line, column = self.locate(square)
        self.lines[line][column] = character

    def contains(self, square):
        """Whether a square is on the board."""
        for number in square:
            if number < 0 or number >= self.size:
                return False
        return True

    def add_ship(self, ship, position):
        """Draw a ship into the picture."""
        for part in ship.parts:
            square = (part.offset[0] + position[0], part.offset[1] + position[1])
            assert self.contains(square)
            assert self.read(square) in (".", part.letter)
            part.square = square
        for part in ship.parts:
            self.draw(part.square, part.letter)
        self.ships.append(ship)

    def print(self):
        """Print the picture as it is."""
        for line in self.lines:
            text = ""
            for character in line:
                text += character
            print(text)

    def has_been_used(self, position):
        """Look the square up in the history."""
        if not self.contains(position):
            return False
        return position in self.history

    def attempt_move(self, position):
        """Shoot, draw what happened, and say it."""
        assert self.contains(position)
        assert position not in self.history

        result = None
        for ship in self.ships:
            struck = [part for part in ship.parts if part.square == position]
            if len(struck) == 0:
                result = "Miss"
                self.draw(position, "o")
                continue
            struck[0].letter = "*"
            self.draw(position, "*")
            result = "Hit"
            if ship.is_sunk():
                result = "Sunk (%s)" % ship.name
                for part in ship.parts:
                    self.draw(part.square, "X")
            break

        self.history[position] = result
        return result

    def afloat(self):
        """The names of the ships that are left. Not needed, but handy."""
        names = []
        for ship in self.ships:
            if not ship.is_sunk():
                names.append(ship.name)
        return names


if __name__ == "__main__":
    test_board = Board(11)
    test_ship = Ship("L Boot", [(0, 0), (1, 0), (0, 1), (0, 2)])
    test_ship.rotate(1)
    test_board.add_ship(test_ship, (4, 4))
    print(test_board.attempt_move((4, 4)))
    print(test_board.attempt_move((10, 10)))
    test_board.print()
    print(test_board.afloat())
