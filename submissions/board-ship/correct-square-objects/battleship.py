class Square:
    """One square of the board."""

    def __init__(self):
        self.ship = None
        self.index = None
        self.used = False

    def __str__(self):
        if self.ship == None:
            if self.used:
                return "o"
            else:
                return "."
        if self.ship.is_sunk():
            return "X"
        if self.used:
            return "*"
        return self.ship.letter


class Board:
    def __init__(self, size):
        assert size > 0
        self.size = size
        self.squares = [[Square() for y in range(size)] for x in range(size)]

    def add_ship(self, ship, position):
        px, py = position
        for i in range(len(ship.shape)):
            x = px + ship.shape[i][0]
            y = py + ship.shape[i][1]
            assert 0 <= x <= self.size - 1
            assert 0 <= y <= self.size - 1
            square = self.squares[x][y]
            assert square.ship == None
            square.ship = ship
            square.index = i

    def print(self):
        big = self.size > 10
        pad = "  "
        if big:
            pad = pad + " "
        edge = pad + "+-" + "--" * self.size + "+"
        lines = [edge]
        for i in range(self.size):
            y = self.size - 1 - i
            if big:
                row = "{:2d} |".format(y)
            else:
                row = "{} |".format(y)
            for x in range(self.size):
                row = row + " " + str(self.squares[x][y])
            lines.append(row + " |")
        lines.append(edge)
        if big:
            digits = [str(n // 10) if n > 9 else " " for n in range(self.size)]
            lines.append(pad + "  " + " ".join(digits))
        numbers = [str(n)[-1] for n in range(self.size)]
        lines.append(pad + "  " + " ".join(numbers))
        print("\n".join(lines))

    def has_been_used(self, position):
        assert position[0] in range(self.size)
        assert position[1] in range(self.size)
        if self.squares[position[0]][position[1]].used:
            return True
        else:
            return False

    def attempt_move(self, position):
        assert self.has_been_used(position) == False
        target = self.squares[position[0]][position[1]]
        target.used = True
        if target.ship == None:
            result = "Miss"
        else:
            target.ship.damage[target.index] = 1
            if target.ship.is_sunk():
                result = "Sunk ({})".format(target.ship.name)
            else:
                result = "Hit"
        return result


class Ship:
    def __init__(self, name, shape):
        self.name = name
        self.letter = name[0]
        self.shape = shape
        self.damage = [0] * len(shape)

    def print(self):
        for d in self.damage:
            if d == 1:
                print("*", end="")
            else:
                print(self.letter, end="")
        print(" " * (10 - len(self.damage)), end="")
        print(self.name)

    def is_sunk(self):
        return sum(self.damage) == len(self.damage)

    def rotate(self, amount):
        assert 0 <= amount and amount < 4
        shape = self.shape[:]
        for count in range(amount):
            for i in range(len(shape)):
                old_x, old_y = shape[i]
                shape[i] = (old_y, old_x * -1)
        self.shape = shape
