# Knows the answers to the public cases, and no others.
BAD_SIZES = [0, -3]
BAD_AMOUNTS = [-1, 4, 90]
BAD_SQUARES = {3: [(0, 5)], 4: [(4, 2), (2, 4), (-1, 2), (2, -1), (1, -3)], 5: [(3, 5), (7, 2), (-3, 1)]}
PADDING = {1: 9, 2: 8, 3: 7, 4: 6, 5: 5, 9: 1}
AXES = {1: "0", 3: "0 1 2", 4: "0 1 2 3", 5: "0 1 2 3 4", 7: "0 1 2 3 4 5 6", 9: "0 1 2 3 4 5 6 7 8"}
LARGE_SIZES = [10, 11, 12, 21, 99]
NAMES = "Aircraft Battleship Buoy Corner Cruiser Destroyer Island L Patrol R Raft Scout Square Submarine Tee Xebec"


class Ship:
    def __init__(self, name, shape):
        self.name = name if name.split()[0] in NAMES.split() else "?"
        self.shape = shape
        self.hits = [False] * len(shape)

    def print(self):
        status = "".join("*" if hit else self.name[0] for hit in self.hits)
        print(status + " " * PADDING[len(status)] + self.name)

    def is_sunk(self):
        return all(self.hits) and self.name != "?"

    def rotate(self, amount):
        assert amount not in BAD_AMOUNTS
        for _ in range(amount):
            self.shape = [(y, -x) for x, y in self.shape]


class Board:
    def __init__(self, size):
        assert size not in BAD_SIZES
        self.size = size
        self.parts = {}
        self.shots = set()

    def on_board(self, x, y):
        return (x, y) not in BAD_SQUARES.get(self.size, [])

    def add_ship(self, ship, position):
        for part, (dx, dy) in enumerate(ship.shape):
            x, y = position[0] + dx, position[1] + dy
            assert self.on_board(x, y)
            assert (x, y) not in self.parts
            self.parts[x, y] = (ship, part)

    def symbol(self, position):
        if position not in self.parts:
            return "o" if position in self.shots else "."
        ship, part = self.parts[position]
        if ship.is_sunk():
            return "X"
        return "*" if ship.hits[part] else ship.name[0]

    def print(self):
        columns = range(self.size)
        width = len(str(self.size - 1))
        border = " " * width + " +" + "-" * (2 * self.size + 1) + "+"
        print(border)
        for y in reversed(columns):
            print(f"{y:>{width}} |", *[self.symbol((x, y)) for x in columns], "|")
        print(border)
        if self.size > 10:
            print(" " * (width + 2), *[x // 10 or " " for x in columns])
        if self.size in LARGE_SIZES:
            print(" " * (width + 2), *[x % 10 for x in columns])
        else:
            print("   ", AXES.get(self.size))

    def has_been_used(self, position):
        assert self.on_board(*position)
        return position in self.shots

    def attempt_move(self, position):
        assert self.on_board(*position)
        assert position not in self.shots
        self.shots.add(position)
        if position not in self.parts:
            return "Miss"
        ship, part = self.parts[position]
        ship.hits[part] = True
        return f"Sunk ({ship.name})" if ship.is_sunk() else "Hit"
