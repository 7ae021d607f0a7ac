"""Each ship knows its own squares, and the board asks the ships."""


class Ship:
    def __init__(self, name, shape):
        self._name = name
        self._shape = list(shape)
        self._origin = (0, 0)
        self._hits = []

    def get_name(self):
        return self._name

    def place(self, origin):
        self._origin = origin

    def get_squares(self):
        squares = []
        for dx, dy in self._shape:
            squares.append((self._origin[0] + dx, self._origin[1] + dy))
        return squares

    def take_hit(self, square):
        self._hits.append(square)

    def letter_at(self, square):
        if square in self._hits:
            return "*"
        return self._name[0]

    def print(self):
        out = ""
        for square in self.get_squares():
            out += self.letter_at(square)
        print(f"{out:<10}{self._name}")

    def is_sunk(self):
        return len(self._hits) == len(self._shape)

    def rotate(self, amount):
        assert amount in [0, 1, 2, 3]
        for turn in range(amount):
            turned = []
            for pair in self._shape:
                turned.append((pair[1], -pair[0]))
            self._shape = turned


class Board:
    def __init__(self, size):
        assert size >= 1, "size must be positive"
        self._size = size
        self._ships = []
        self._moves = []

    def in_range(self, square):
        if square[0] < 0 or square[0] >= self._size:
            return False
        if square[1] < 0 or square[1] >= self._size:
            return False
        return True

    def ship_at(self, square):
        for ship in self._ships:
            if square in ship.get_squares():
                return ship
        return None

    def add_ship(self, ship, position):
        ship.place(position)
        for square in ship.get_squares():
            assert self.in_range(square), "off the board"
            assert self.ship_at(square) is None, "overlap"
        self._ships.append(ship)

    def char_at(self, square):
        found = self.ship_at(square)
        if found is None:
            if square in self._moves:
                return "o"
            return "."
        elif found.is_sunk():
            return "X"
        else:
            return found.letter_at(square)

    def print_border(self, width):
        print(" " * width + " +" + "--" * self._size + "-+")

    def print_axis(self, width):
        if width == 2:
            print(" " * 24, end="")
            for x in range(10, self._size):
                print("", x // 10, end="")
            print()
        print(" " * (width + 2), end="")
        for x in range(self._size):
            print(" " + str(x % 10), end="")
        print()

    def print(self):
        width = len(str(self._size - 1))
        self.print_border(width)
        for y in reversed(range(self._size)):
            print(str(y).rjust(width), "|", end=" ")
            for x in range(self._size):
                print(self.char_at((x, y)), end=" ")
            print("|")
        self.print_border(width)
        self.print_axis(width)

    def has_been_used(self, position):
        assert self.in_range(position), "bad position"
        return position in self._moves

    def attempt_move(self, position):
        assert self.in_range(position), "bad shot"
        assert position not in self._moves
        self._moves.append(position)
        target = self.ship_at(position)
        if target is None:
            return "Miss"
        target.take_hit(position)
        if target.is_sunk():
            return f"Sunk ({target.get_name()})"
        return "Hit"
