'''
battleship.py

One half of a game of battleship. The board is a dictionary from a
coordinate to the character that is showing there.

TODO: clean up print
'''

class Board:
    '''
    The board.
    fields:
        n - how wide and tall it is
        chars - dictionary of coordinate to character
        boats - dictionary of first letter to the ship
    '''
    def __init__(self, size):
        '''
        sets every coordinate to a period
        '''
        assert size >= 0, "size has to be positive"
        self.n = size
        self.chars = {}
        self.boats = {}
        self.fired = set()
        for a in range(0, size):
            for b in range(0, size):
                self.chars[(a, b)] = "."

    def add_ship(self, ship, position):
        '''
        goes through the shape and writes the letter of the ship
        '''
        coords = []
        for i in range(0, len(ship.shape)):
            a = ship.shape[i][0] + position[0]
            b = ship.shape[i][1] + position[1]
            coords.append((a, b))

        for c in coords:
            current = self.chars[c]
            assert current == ".", "ships overlap"

        for c in coords:
            self.chars[c] = ship.name[0]
        ship.coords = coords
        self.boats[ship.name[0]] = ship

    def top_bottom(self):
        '''
        prints the +-----+
        '''
        if self.n > 10:
            print("   ", end="")
        else:
            print("  ", end="")
        print("+", end="")
        for i in range(0, self.n * 2 + 1):
            print("-", end="")
        print("+")

    def one_row(self, b):
        '''
        prints one row with its number
        '''
        label = str(b)
        if self.n > 10:
            if b < 10:
                label = " " + label
        print(label, end=" ")
        print("|", end=" ")
        for a in range(0, self.n):
            print(self.chars[(a, b)], end=" ")
        print("|")

    def numbers(self):
        '''
        prints the x axis
        '''
        if self.n > 10:
            upper = " " * 24
            for a in range(10, self.n):
                upper = upper + " 1"
            print(upper)
            print("     ", end="")
        else:
            print("    ", end="")
        digit = 0
        for a in range(0, self.n):
            print(digit, end=" ")
            digit = digit + 1
            if digit == 10:
                digit = 0
        print()

    def print(self):
        '''
        prints the whole thing
        '''
        self.top_bottom()
        for b in reversed(range(0, self.n)):
            self.one_row(b)
        self.top_bottom()
        self.numbers()

    def has_been_used(self, position):
        '''
        True if there was a shot here
        '''
        assert position in self.chars, "not on the board"
        answer = False
        if position in self.fired:
            answer = True
        return answer

    def attempt_move(self, position):
        '''
        shoots, and returns Miss, Hit or Sunk
        '''
        assert position in self.chars, "not on the board"
        here = self.chars[position]
        if here == "*" or (here == "X" and position in self.fired):
            assert False, "already shot there"
        self.fired.add(position)

        if here == "." or here == "o":
            self.chars[position] = "o"
            return "Miss"
        else:
            boat = self.boats[here]
            boat.got_hit(position)
            self.chars[position] = "*"
            if boat.is_sunk() == True:
                for c in boat.coords:
                    self.chars[c] = "X"
                words = "Sunk" + "(" + boat.name + ")"
                return words
            else:
                return "Hit"


class Ship:
    '''
    A ship.
    fields:
        name - what it is called
        shape - the offsets
        coords - where it is, once it is on a board
        health - a string with one character for every part
    '''
    def __init__(self, name, shape):
        '''
        saves the name and shape
        '''
        self.name = name
        self.shape = shape
        self.coords = []
        self.health = name[0] * len(shape)

    def got_hit(self, position):
        '''
        swaps one character of the health for a star
        '''
        new_health = ""
        for i in range(0, len(self.coords)):
            if self.coords[i] == position:
                new_health = new_health + "*"
            else:
                new_health = new_health + self.health[i]
        self.health = new_health

    def print(self):
        '''
        prints the health then the name
        '''
        print(self.health, end="")
        for i in range(0, 10 - len(self.health)):
            print(" ", end="")
        print(self.name)

    def is_sunk(self):
        '''
        sunk if its all stars
        '''
        if self.health == "*" * len(self.shape):
            return True
        else:
            return False

    def rotate(self, amount):
        '''
        rotates 90 degrees, amount times
        '''
        assert amount in [0, 1, 2, 3]
        times = 0
        while times < amount:
            turned = []
            for pair in self.shape:
                a = pair[0]
                b = pair[1]
                new_a = -1 * b
                new_b = a
                turned.append((new_a, new_b))
            self.shape = turned
            times = times + 1
