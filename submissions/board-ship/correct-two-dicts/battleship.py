"""One dictionary says what each square shows, and another whose it is."""

EMPTY = "."
TURNS = {0: (1, 0), 1: (0, 1), 2: (-1, 0), 3: (0, -1)}


class Board:
    def __init__(self, size):
        assert size > 0
        self.size = size
        self.view = {}
        self.owner = {}
        self.fired = set()
        for x in range(size):
            for y in range(size):
                self.view[(x, y)] = EMPTY

    def add_ship(self, ship, position):
        cells = [(position[0] + dx, position[1] + dy) for (dx, dy) in ship.shape]
        for cell in cells:
            assert cell in self.view
            assert cell not in self.owner
        for number, cell in enumerate(cells):
            self.view[cell] = ship.name[0]
            self.owner[cell] = ship
            ship.parts[cell] = number

    def row_text(self, y):
        marks = []
        for x in range(self.size):
            marks.append(self.view[(x, y)])
        return " ".join(marks)

    def print(self):
        dashes = "-" * (self.size * 2 + 1)
        if self.size <= 10:
            print("  +" + dashes + "+")
            for y in range(self.size)[::-1]:
                print(y, "|", self.row_text(y), "|")
            print("  +" + dashes + "+")
            print("    " + " ".join([str(x) for x in range(self.size)]))
        else:
            print("   +" + dashes + "+")
            for y in range(self.size - 1, -1, -1):
                print("%2d | %s |" % (y, self.row_text(y)))
            print("   +" + dashes + "+")
            labels = ["%2d" % x for x in range(self.size)]
            print("     " + " ".join([label[0] for label in labels]))
            print("     " + " ".join([label[1] for label in labels]))

    def has_been_used(self, position):
        assert position in self.view
        return position in self.fired

    def attempt_move(self, position):
        assert position in self.view, "not on the board"
        assert position not in self.fired, "already tried"
        self.fired.add(position)
        if position in self.owner:
            ship = self.owner[position]
            ship.hits[ship.parts[position]] = True
            if not ship.is_sunk():
                self.view[position] = "*"
                return "Hit"
            for cell in ship.parts:
                self.view[cell] = "X"
            return "Sunk (%s)" % ship.name
        self.view[position] = "o"
        return "Miss"


class Ship:
    def __init__(self, name, shape):
        self.name = name
        self.shape = shape
        self.parts = {}
        self.hits = [False for part in shape]

    def print(self):
        state = []
        for hit in self.hits:
            state.append("*" if hit else self.name[0])
        print("".join(state).ljust(10) + self.name)

    def is_sunk(self):
        return False not in self.hits

    def rotate(self, amount):
        assert 0 <= amount <= 3
        cos, sin = TURNS[amount]
        self.shape = [(x * cos + y * sin, y * cos - x * sin) for (x, y) in self.shape]
