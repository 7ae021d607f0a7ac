"""
    File: battleship.py
    Purpose: Holds the Board class and the Ship class for one player of
        the game Battleship. The board is a 2d list of letters, and the
        letters change as the shots come in.
"""


class Board:
    """ This class is the grid that the ships are put on.

        The constructor makes the 2d list and fills it with dots.
        add_ship: puts the letters of a ship in the grid
        print: prints the grid with a border and numbers
        has_been_used: says if a spot was shot at
        attempt_move: shoots at a spot
    """

    def __init__(self, size):
        """ Makes an empty board.
            Arguments: size is an int
            Return value: None
        """
        assert size > 0
        self.size = size
        self.grid = []
        self.ships = []
        for i in range(size):
            row = []
            for j in range(size):
                row.append(".")
            self.grid.append(row)

    def add_ship(self, ship, position):
        """ Puts a ship on the board.
            Arguments: ship is a Ship, position is an (x,y) tuple
            Return value: None
        """
        start_x = position[0]
        start_y = position[1]
        spots = []
        # first check all of the spots
        for offset in ship.shape:
            x = start_x + offset[0]
            y = start_y + offset[1]
            assert x < self.size
            assert y < self.size
            assert self.grid[y][x] == "."
            spots.append((x, y))
        # now it is safe to put the letters in
        for spot in spots:
            self.grid[spot[1]][spot[0]] = ship.letter
        ship.spots = spots
        self.ships.append(ship)

    def print(self):
        """ Prints the board. The top row is the highest y.
            Arguments: None
            Return value: None
        """
        if self.size >= 10:
            big = True
        else:
            big = False

        # the line on the top and the bottom
        if big:
            border = "   +"
        else:
            border = "  +"
        for i in range(self.size):
            border += "--"
        border += "-+"
        print(border)

        # the rows
        y = self.size - 1
        while y >= 0:
            line = ""
            if big and y < 10:
                line += " "
            line += str(y)
            line += " | "
            for x in range(self.size):
                line += self.grid[y][x]
                line += " "
            line += "|"
            print(line)
            y -= 1
        print(border)

        # the numbers under the board
        if big:
            tens = "    "
            for x in range(self.size):
                if x < 10:
                    tens += "  "
                else:
                    tens += " " + str(x // 10)
            print(tens)
            ones = "     "
        else:
            ones = "    "
        for x in range(self.size):
            ones += str(x % 10) + " "
        print(ones)

    def has_been_used(self, position):
        """ Checks if a spot was already shot at.
            Arguments: position is an (x,y) tuple
            Return value: True or False
        """
        x = position[0]
        y = position[1]
        assert x >= 0 and x <= self.size
        assert y >= 0 and y <= self.size
        spot = self.grid[y][x]
        if spot == "o":
            return True
        elif spot == "*":
            return True
        elif spot == "X":
            return True
        else:
            return False

    def find_ship(self, position):
        """ Finds the ship that is on a spot.
            Arguments: position is an (x,y) tuple
            Return value: the Ship, or None
        """
        for ship in self.ships:
            for spot in ship.spots:
                if spot == position:
                    return ship
        return None

    def attempt_move(self, position):
        """ Takes a shot.
            Arguments: position is an (x,y) tuple
            Return value: a string that says what happened
        """
        x = position[0]
        y = position[1]
        assert x >= 0 and x < self.size
        assert y >= 0 and y < self.size
        assert self.has_been_used(position) == False

        ship = self.find_ship(position)
        if ship is None:
            self.grid[y][x] = "o"
            return "Miss"

        # it is a hit so tell the ship
        self.grid[y][x] = "*"
        index = ship.spots.index(position)
        ship.status[index] = "*"
        if ship.is_sunk():
            for spot in ship.spots:
                self.grid[spot[1]][spot[0]] = "X"
            message = "Sunk (" + ship.name + ")"
        else:
            message = "Hit"
        return message


class Ship:
    """ This class is one ship.

        It knows its name, its shape, and which parts were hit.
        print: prints the status of the ship
        is_sunk: says if all of it was hit
        rotate: turns the shape
    """

    def __init__(self, name, shape):
        """ Makes a ship.
            Arguments: name is a string, shape is a list of tuples
            Return value: None
        """
        self.name = name
        self.letter = name[0]
        self.shape = shape
        self.spots = []
        self.status = []
        for i in range(len(shape)):
            self.status.append(self.letter)

    def print(self):
        """ Prints the letters of the ship and then its name.
            Arguments: None
            Return value: None
        """
        out = ""
        for letter in self.status:
            out += letter
        while len(out) < 10:
            out += " "
        out += self.name
        print(out)

    def is_sunk(self):
        """ Checks if the ship is sunk.
            Arguments: None
            Return value: True or False
        """
        for letter in self.status:
            if letter != "*":
                return False
        return True

    def rotate(self, amount):
        """ Turns the ship clockwise.
            Arguments: amount is an int from 0 to 3
            Return value: None
        """
        for turn in range(amount):
            for i in range(len(self.shape)):
                old_x = self.shape[i][0]
                old_y = self.shape[i][1]
                self.shape[i] = (old_y, -old_x)
