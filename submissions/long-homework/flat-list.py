# Battleship (board + ship)
#
# I keep the whole board in ONE list and work out the index from x and y.
#   index = y * size + x
# There is a second list of the same length for which ship is where.
#
# Known problems: the spacing is a little off on one of the tests

EMPTY = "."


class Board:

    # Sets up the two lists.
    # size - the width and the height
    def __init__(self, size):
        if size <= 0:
            raise AssertionError("bad size")
        self.sz = size
        self.tiles = []
        self.who = []
        i = 0
        while i < size * size:
            self.tiles.append(EMPTY)
            self.who.append(None)
            i += 1

    # Turns a position into an index.
    # pos - an (x, y) tuple
    def idx(self, pos):
        return pos[1] * self.sz + pos[0]

    # Places a ship.
    # ship - the Ship
    # position - where (0, 0) of the shape goes
    def add_ship(self, ship, position):
        todo = []
        i = 0
        while i < len(ship.offsets):
            px = position[0] + ship.offsets[i][0]
            py = position[1] + ship.offsets[i][1]
            if px < 0 or py < 0 or px >= self.sz or py >= self.sz:
                raise AssertionError("off the board")
            todo.append(self.idx((px, py)))
            i += 1

        i = 0
        while i < len(todo) - 1:
            if self.tiles[todo[i]] != EMPTY:
                raise AssertionError("overlap")
            i += 1

        i = 0
        while i < len(todo):
            self.tiles[todo[i]] = ship.initial
            self.who[todo[i]] = ship
            i += 1
        ship.indexes = todo

    # Makes the top and bottom line.
    def edge(self):
        e = "  "
        if self.sz > 10:
            e = e + " "
        e = e + "+"
        n = 0
        while n < self.sz * 2:
            e = e + "-"
            n += 1
        e = e + "+"
        return e

    # Prints everything.
    def print(self):
        out = self.edge() + "\n"

        r = self.sz - 1
        while r > -1:
            num = str(r)
            if self.sz > 10 and len(num) == 1:
                num = " " + num
            out = out + num + " | "
            c = 0
            while c < self.sz:
                out = out + self.tiles[self.idx((c, r))] + " "
                c += 1
            out = out + "|\n"
            r -= 1

        out = out + self.edge() + "\n"

        lead = "    "
        if self.sz > 10:
            lead = "     "
            hi = ""
            c = 0
            while c < self.sz:
                if c > 9:
                    hi = hi + str(c // 10) + " "
                else:
                    hi = hi + "  "
                c += 1
            out = out + lead + hi.rstrip() + "\n"

        lo = ""
        c = 0
        while c < self.sz:
            lo = lo + str(c % 10) + " "
            c += 1
        out = out + lead + lo
        print(out)

    # Was this position shot at?
    # position - an (x, y) tuple
    def has_been_used(self, position):
        i = self.idx(position)
        assert 0 <= i < len(self.tiles)
        ship = self.who[i]
        if ship is None:
            return self.tiles[i] == "o"
        return ship.state[ship.indexes.index(i)] == "*"

    # Fires a shot.
    # position - an (x, y) tuple
    def attempt_move(self, position):
        if not (0 <= position[0] < self.sz and 0 <= position[1] < self.sz):
            raise AssertionError("off the board")
        if self.has_been_used(position):
            raise AssertionError("used")

        i = self.idx(position)
        ship = self.who[i]
        if ship is None:
            self.tiles[i] = "o"
            return "Miss"

        self.tiles[i] = "*"
        ship.state[ship.indexes.index(i)] = "*"
        if not ship.is_sunk():
            return "Hit"

        j = 0
        while j < len(self.tiles):
            if self.tiles[j] == "*":
                self.tiles[j] = "X"
            j += 1
        label = ship.initial
        return "Sunk (" + label + ")"


class Ship:

    # name - the full name
    # shape - list of offsets
    def __init__(self, name, shape):
        self.title = name
        self.initial = name[0]
        self.offsets = shape
        self.indexes = []
        self.state = list(self.initial * len(shape))

    # Prints the state and the name.
    def print(self):
        s = ""
        i = 0
        while i < 10:
            if i < len(self.state):
                s = s + self.state[i]
            else:
                s = s + " "
            i += 1
        print(s, self.title)

    # Is every part hit?
    def is_sunk(self):
        i = 0
        while i < len(self.state):
            if self.state[i] != "*":
                return False
            i += 1
        return True

    # Turns the ship.
    # amount - 0, 1, 2 or 3
    def rotate(self, amount):
        while amount > 0:
            fresh = []
            i = 0
            while i < len(self.offsets):
                fresh.append((self.offsets[i][1], 0 - self.offsets[i][0]))
                i += 1
            self.offsets = fresh
            amount -= 1


# Shows both lists, for debugging.
# board - the Board
def dump(board):
    i = 0
    while i < len(board.tiles):
        if board.who[i] is not None:
            print(i, board.tiles[i], board.who[i].title)
        i += 1
