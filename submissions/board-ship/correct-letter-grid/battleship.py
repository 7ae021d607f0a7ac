# The board is a grid of letters, with a second grid for the shots.

class Board:
    def __init__(self, size):
        assert size > 0
        self.size = size
        self.ships = []
        self.grid = []
        self.shot = []
        for i in range(size):
            self.grid.append(["."] * size)
            self.shot.append([False] * size)

    def add_ship(self, ship, position):
        spots = []
        for offset in ship.shape:
            x = position[0] + offset[0]
            y = position[1] + offset[1]
            assert x >= 0 and x < self.size
            assert y >= 0 and y < self.size
            assert self.grid[y][x] == "."
            spots.append((x, y))
        for spot in spots:
            self.grid[spot[1]][spot[0]] = ship.name[0]
        ship.spots = spots
        self.ships.append(ship)

    def print(self):
        if self.size > 10:
            margin = "   "
        else:
            margin = "  "
        line = margin + "+" + "-" * (self.size * 2 + 1) + "+"
        print(line)
        for y in range(self.size - 1, -1, -1):
            label = str(y)
            if self.size > 10 and y < 10:
                label = " " + label
            print(label + " | " + " ".join(self.grid[y]) + " |")
        print(line)
        tens = margin + " "
        ones = margin + " "
        for x in range(self.size):
            ones += " " + str(x % 10)
            if x >= 10:
                tens += " " + str(x // 10)
            else:
                tens += "  "
        if self.size > 10:
            print(tens)
        print(ones)

    def has_been_used(self, position):
        col, row = position
        assert 0 <= col < self.size and 0 <= row < self.size
        return self.shot[row][col]

    def attempt_move(self, position):
        x, y = position
        assert 0 <= x < self.size and 0 <= y < self.size
        assert not self.shot[y][x]
        self.shot[y][x] = True
        for ship in self.ships:
            if position in ship.spots:
                ship.status[ship.spots.index(position)] = "*"
                self.grid[y][x] = "*"
                if ship.is_sunk():
                    for a, b in ship.spots:
                        self.grid[b][a] = "X"
                    return "Sunk (" + ship.name + ")"
                return "Hit"
        self.grid[y][x] = "o"
        return "Miss"


class Ship:
    def __init__(self, name, shape):
        self.name = name
        self.shape = shape
        self.spots = []
        self.status = [name[0]] * len(shape)

    def print(self):
        text = "".join(self.status)
        print(text + " " * (10 - len(text)) + self.name)

    def is_sunk(self):
        for mark in self.status:
            if mark != "*":
                return False
        return True

    def rotate(self, amount):
        assert amount >= 0 and amount <= 3
        new_shape = []
        for x, y in self.shape:
            if amount == 0:
                new_shape.append((x, y))
            elif amount == 1:
                new_shape.append((y, -x))
            elif amount == 2:
                new_shape.append((-x, -y))
            else:
                new_shape.append((-y, x))
        self.shape = new_shape
