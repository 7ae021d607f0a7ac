"""Battleship, written the way I would have in Java.

There are getters and setters for most things, and a helper class that does
the drawing.
"""


class Ship:
    """A ship in the game."""

    name = ""
    shape = []
    placed = []
    pieces = []

    def __init__(self, name, shape):
        self.setName(name)
        self.setShape(shape)
        self.placed = []
        self.pieces = [self.getLetter() for part in shape]

    def getName(self):
        return self.name

    def setName(self, name):
        self.name = name

    def getShape(self):
        return self.shape

    def setShape(self, shape):
        self.shape = shape

    def getLetter(self):
        return self.name[0]

    def getPlaced(self):
        return self.placed

    def registerHit(self, point):
        for i, mine in enumerate(self.placed):
            if mine == point:
                self.pieces[i] = "*"
                return True
        return False

    def print(self):
        builder = []
        for piece in self.pieces:
            builder.append(piece)
        builder.append("     ")
        builder.append(self.getName())
        print("".join(builder))

    def is_sunk(self):
        isSunk = True
        for piece in self.pieces:
            if piece != "*":
                isSunk = False
        return isSunk

    def rotate(self, amount):
        isLegal = amount >= 0
        isLegal = isLegal and amount <= 360
        assert isLegal
        table = {
            0: lambda x, y: (x, y),
            1: lambda x, y: (y, -x),
            2: lambda x, y: (-x, -y),
            3: lambda x, y: (-y, x),
        }
        turn = table[amount % 4]
        newShape = [turn(x, y) for (x, y) in self.getShape()]
        newShape.sort()
        self.setShape(newShape)


class Painter:
    """Turns a grid of letters into text."""

    def __init__(self, letters):
        self.letters = letters
        self.count = len(letters)
        self.text = ""

    def isWide(self):
        return self.count > 10

    def add(self, piece):
        self.text = self.text + piece

    def endLine(self):
        self.add("\n")

    def paintBorder(self):
        self.add("   " if self.isWide() else "  ")
        self.add("+")
        self.add("-" * (2 * self.count + 1))
        self.add("+")
        self.endLine()

    def paintRow(self, y):
        self.add(str(y).rjust(2 if self.isWide() else 1))
        self.add(" | ")
        for letter in self.letters[y]:
            self.add(letter + " ")
        self.add("|")
        self.endLine()

    def paintAxis(self):
        if self.isWide():
            self.add("    ")
            for x in range(self.count):
                if x > 10:
                    self.add(" " + str(x // 10))
                else:
                    self.add("  ")
            self.endLine()
            self.add(" ")
        self.add("   ")
        for x in range(self.count):
            self.add(" " + str(x % 10))
        self.endLine()

    def paint(self):
        self.paintBorder()
        for y in range(self.count - 1, -1, -1):
            self.paintRow(y)
        self.paintBorder()
        self.paintAxis()
        return self.text


class Board:
    """The board of one player."""

    size = 0
    shots = []

    def __init__(self, size):
        assert size > 0
        self.size = size
        self.ships = []
        self.letters = [["." for x in range(size)] for y in range(size)]

    def getLetter(self, point):
        return self.letters[point[1]][point[0]]

    def setLetter(self, point, letter):
        self.letters[point[1]][point[0]] = letter

    def checkPoint(self, point):
        assert point[0] in range(self.size)
        assert point[1] in range(self.size)

    def add_ship(self, ship, position):
        self.checkPoint(position)
        for offset in ship.getShape():
            point = (position[0] + offset[0], position[1] + offset[1])
            self.checkPoint(point)
            self.setLetter(point, ship.getLetter())
            ship.getPlaced().append(point)
        self.ships.append(ship)

    def print(self):
        painter = Painter(self.letters)
        picture = painter.paint()
        print(picture)

    def has_been_used(self, position):
        self.checkPoint(position)
        return position in self.shots

    def attempt_move(self, position):
        self.checkPoint(position)
        assert not self.has_been_used(position)
        self.shots.append(position)

        for ship in self.ships:
            wasHit = ship.registerHit(position)
            if wasHit and ship.is_sunk():
                for point in ship.getPlaced():
                    self.setLetter(point, "X")
                return "Sunk (" + ship.getName() + ")"
            elif wasHit:
                self.setLetter(position, "*")
                return "Hit"
        self.setLetter(position, "o")
        return "Miss"


def demo():
    """Plays a few moves so that I can look at the output."""
    board = Board(6)
    ship = Ship("Bar", [(0, 0), (1, 0), (2, 0), (3, 0)])
    ship.rotate(3)
    board.add_ship(ship, (1, 1))
    for point in [(1, 1), (2, 2), (1, 2)]:
        print(board.attempt_move(point))
    board.print()
    ship.print()


# demo()
