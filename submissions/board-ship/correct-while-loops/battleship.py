# Counts with while loops, and keeps its helpers outside the classes.

def check(x, y, size):
    assert x >= 0
    assert y >= 0
    assert x < size
    assert y < size


def turn_once(points):
    result = []
    i = 0
    while i < len(points):
        result.append((points[i][1], 0 - points[i][0]))
        i += 1
    return result


class Ship:

    def __init__(self, name, shape):
        self.name = name
        self.shape = shape
        self.length = len(shape)
        self.health = len(shape)
        self.hit_parts = []

    def print(self):
        s = ""
        i = 0
        while i < self.length:
            if i in self.hit_parts:
                s = s + "*"
            else:
                s = s + self.name[0]
            i = i + 1
        while len(s) < 10:
            s = s + " "
        print(s + self.name)

    def is_sunk(self):
        if self.health == 0:
            return True
        return False

    def rotate(self, amount):
        assert amount >= 0
        assert amount <= 3
        while amount > 0:
            self.shape = turn_once(self.shape)
            amount -= 1


class Board:

    def __init__(self, size):
        assert size > 0
        self.size = size
        self.taken = []  # [x, y, ship, part]
        self.guesses = []

    def find(self, x, y):
        for entry in self.taken:
            if entry[0] == x and entry[1] == y:
                return entry
        return []

    def add_ship(self, ship, position):
        part = 0
        for point in ship.shape:
            new_x = point[0] + position[0]
            new_y = point[1] + position[1]
            check(new_x, new_y, self.size)
            assert self.find(new_x, new_y) == []
            self.taken.append([new_x, new_y, ship, part])
            part += 1

    def print(self):
        space = ""
        if self.size >= 11:
            space = " "
        print(space + "  +" + "-" * (2 * self.size + 1) + "+")
        y = self.size - 1
        while y >= 0:
            if y < 10:
                row = space + str(y) + " | "
            else:
                row = str(y) + " | "
            for x in range(0, self.size):
                entry = self.find(x, y)
                if entry == [] and (x, y) in self.guesses:
                    row += "o "
                elif entry == []:
                    row += ". "
                elif entry[2].is_sunk():
                    row += "X "
                elif (x, y) in self.guesses:
                    row += "* "
                else:
                    row += entry[2].name[0] + " "
            print(row + "|")
            y -= 1
        print(space + "  +" + "-" * (self.size * 2 + 1) + "+")
        if self.size > 10:
            top = " " * 25
            for n in range(10, self.size):
                top += str(n)[0] + " "
            print(top.rstrip())
        bottom = space + "    "
        for n in range(self.size):
            bottom += str(n % 10) + " "
        print(bottom.rstrip())

    def has_been_used(self, position):
        check(position[0], position[1], self.size)
        for guess in self.guesses:
            if guess == position:
                return True
        return False

    def attempt_move(self, position):
        (x, y) = position
        check(x, y, self.size)
        assert (x, y) not in self.guesses
        self.guesses.append((x, y))
        found = self.find(x, y)
        if len(found) == 0:
            return "Miss"
        boat = found[2]
        boat.health -= 1
        boat.hit_parts.append(found[3])
        if boat.is_sunk() == True:
            return "Sunk (" + boat.name + ")"
        else:
            return "Hit"
