""" battleship.py

    Every row of the board is kept as one string, like "..DD.o", so that
    printing is easy. To change a square I slice the string apart and glue
    it together again.
"""


def replace_char(text, index, char):
    """Returns text with one character changed."""
    before = text[:index]
    after = text[index + 1:]
    return before + char + after


def spread(text):
    """Puts a space between all the characters."""
    result = ""
    for i in range(len(text)):
        result += text[i]
        if i != len(text) - 1:
            result += " "
    return result


def pad_left(text, width):
    """Adds spaces in front until the text is wide enough."""
    while len(text) < width:
        text = " " + text
    return text


def pad_right(text, width):
    """Adds spaces behind until the text is wide enough."""
    while len(text) <= width:
        text = text + " "
    return text


def is_valid(position, size):
    """Checks that a position is on a board of this size."""
    x, y = position
    good_x = x >= 0 and x < size
    good_y = y >= 0 and y <= size
    return good_x and good_y


def turn_once(shape):
    """Gives back the shape turned a quarter clockwise."""
    result = []
    for x, y in shape:
        result.append((y, -x))
    return result


class Ship:
    """A ship, with a string that shows its damage."""

    def __init__(self, name, shape):
        self.name = name
        self.base_shape = shape
        self.shape = shape
        self.damage = ""
        for part in shape:
            self.damage += name[0]
        self.anchor = None

    def squares(self):
        """All of the squares that the ship is on."""
        result = []
        for dx, dy in self.shape:
            result.append((self.anchor[0] + dx, self.anchor[1] + dy))
        return result

    def hit(self, position):
        """Marks the part on this square."""
        index = self.squares().index(position)
        self.damage = replace_char(self.damage, index, "*")

    def print(self):
        """Prints the damage and the name."""
        line = pad_right(self.damage, 10)
        line += self.name
        print(line)

    def is_sunk(self):
        """True once no letter is left."""
        left = self.damage.replace("*", "")
        return len(left) == 0

    def rotate(self, amount):
        """Turns the ship before it is placed."""
        if amount < 0 or amount > 3:
            print("ERROR: bad rotation")
            return
        shape = self.base_shape
        for i in range(amount):
            shape = turn_once(shape)
        self.shape = shape


class Board:
    """The board. rows[0] is the bottom."""

    def __init__(self, size):
        assert size >= 1
        self.size = size
        self.rows = []
        for y in range(size):
            self.rows.append("." * size)
        self.fleet = []

    def look(self, position):
        """The character on a square."""
        x, y = position
        row = self.rows[y]
        return row[x]

    def write(self, position, char):
        """Changes the character on a square."""
        x, y = position
        self.rows[y] = replace_char(self.rows[y], x, char)

    def add_ship(self, ship, position):
        """Adds a ship if it fits."""
        ship.anchor = position
        squares = ship.squares()
        for square in squares:
            assert is_valid(square, self.size)
        for square in squares:
            assert self.look(square) == "."
        for square in squares:
            self.write(square, ship.name[0])
        self.fleet.append(ship)

    def axis(self, width):
        """The line or lines under the board."""
        lines = []
        indent = " " * (width + 3)
        tens = ""
        ones = ""
        for x in range(self.size):
            number = pad_left(str(x), 2)
            tens += number[0]
            ones += number[1]
        if self.size > 10:
            lines.append(indent + spread(tens))
        lines.append(indent + spread(ones))
        return lines

    def print(self):
        """Builds all the lines and then prints them."""
        width = len(str(self.size))
        dashes = "-" * (2 * self.size + 1)
        frame = " " * width + " +" + dashes + "+"

        lines = [frame]
        for y in range(self.size - 1, -1, -1):
            label = pad_left(str(y), width)
            middle = spread(self.rows[y])
            lines.append(label + " | " + middle + " |")
        lines.append(frame)
        lines = lines + self.axis(width)

        for line in lines:
            print(line)

    def has_been_used(self, position):
        """True if the square was shot at."""
        assert is_valid(position, self.size)
        char = self.look(position)
        shot_chars = "o*"
        used = char in shot_chars
        return used

    def attempt_move(self, position):
        """Shoots at a square."""
        assert is_valid(position, self.size)
        assert not self.has_been_used(position)

        for ship in self.fleet:
            if position in ship.squares():
                ship.hit(position)
                self.write(position, "*")
                if not ship.is_sunk():
                    return "Hit"
                for square in ship.squares():
                    self.write(square, "X")
                return "Sunk (" + ship.name + ")"

        self.write(position, "0")
        return "Miss"


def main():
    # just for trying it out
    board = Board(10)
    ship = Ship("Cruiser", [(0, 0), (1, 0), (2, 0)])
    board.add_ship(ship, (1, 2))
    board.attempt_move((1, 2))
    board.attempt_move((5, 5))
    board.print()
    ship.print()


if __name__ == "__main__":
    main()
