class Board:
    def __init__(self, size):
        assert size > 0
        self._size = size
        self._ships = []
        self._misses = []

    def _ship_at(self, square):
        for ship in self._ships:
            if square in ship.squares:
                return ship
        return None

    def add_ship(self, ship, position):
        ship.move_by(position)
        for square in ship.squares:
            assert min(square) >= 0 and max(square) < self._size
            assert self._ship_at(square) is None
        self._ships.append(ship)

    def _print_border(self):
        if self._size > 10:
            print(" ", end="")
        print("  +" + "-" * (self._size * 2 + 1) + "+")

    def print(self):
        self._print_border()
        y = self._size
        while y > 0:
            y -= 1
            if self._size > 10 and y < 10:
                print(" ", end="")
            print(y, "|", end=" ")
            for x in range(self._size):
                ship = self._ship_at((x, y))
                if ship is not None and ship.is_sunk():
                    print("X", end=" ")
                elif ship is not None:
                    print(ship.letter_at((x, y)), end=" ")
                elif (x, y) in self._misses:
                    print("o", end=" ")
                else:
                    print(".", end=" ")
            print("|")
        self._print_border()
        if self._size > 10:
            print(" " * 24, end="")
            for x in range(10, self._size):
                print(" " + str(x)[0], end="")
            print("\n ", end="")
        print("   ", end="")
        for x in range(self._size):
            print(" " + str(x)[-1], end="")
        print()

    def has_been_used(self, position):
        ship = self._ship_at(position)
        if ship is None:
            return position in self._misses
        return position in ship.damaged

    def attempt_move(self, position):
        assert not self.has_been_used(position)
        ship = self._ship_at(position)
        if ship is None:
            self._misses.append(position)
            return "Miss"
        ship.damaged.append(position)
        if ship.is_sunk():
            return "Sunk (" + ship.name + ")"
        return "Hit"


class Ship:
    def __init__(self, name, shape):
        self.name = name
        self.squares = shape[:]
        self.damaged = []

    def move_by(self, position):
        for i in range(len(self.squares)):
            self.squares[i] = (self.squares[i][0] + position[0], self.squares[i][1] + position[1])

    def letter_at(self, square):
        if square in self.damaged:
            return "*"
        return self.name[0]

    def print(self):
        for square in self.squares:
            print(self.letter_at(square), end="")
        print(" " * (9 - len(self.squares)), self.name)

    def is_sunk(self):
        return len(self.damaged) == len(self.squares)

    def rotate(self, amount):
        assert amount >= 0
        assert amount <= 3
        for i in range(len(self.squares)):
            x, y = self.squares[i]
            self.squares[i] = [(x, y), (y, -x), (-x, -y), (-y, x)][amount]
