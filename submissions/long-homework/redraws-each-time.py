"""
Battleship part 1

The board doesn't keep a grid all the time, it keeps lists of the hits and
misses and then draws a new grid of letters when it needs one.
"""


class Board:
    def __init__(self, size):
        # size must be positive
        assert (size > 0)
        self.size = size
        self.ship_list = []
        self.hit_list = []
        self.miss_list = []
        self.taken = []
        self.picture = None

    # ------------------------------------------------------------------
    # adding
    # ------------------------------------------------------------------
    def add_ship(self, ship, position):
        locations = []
        for k in range(len(ship.shape)):
            loc_x = ship.shape[k][0] + position[0]
            loc_y = ship.shape[k][1] + position[1]
            locations.append([loc_x, loc_y])

        # is it on the board
        fits = True
        for loc in locations:
            if loc[0] < 0 or loc[0] > self.size - 1 or loc[1] > self.size - 1:
                fits = False
        assert fits

        # is something there
        for loc in locations:
            assert loc not in self.taken

        for loc in locations:
            self.taken.append(loc)
        ship.locations = locations
        self.ship_list.append(ship)

    # ------------------------------------------------------------------
    # drawing
    # ------------------------------------------------------------------
    def draw(self):
        picture = []
        for y in range(self.size):
            picture.append(["."] * self.size)

        for ship in self.ship_list:
            for loc in ship.locations:
                if ship.is_sunk():
                    letter = "X"
                elif loc in self.hit_list:
                    letter = "*"
                else:
                    letter = ship.name[0]
                picture[loc[1]][loc[0]] = letter
            for loc in self.miss_list:
                picture[loc[1]][loc[0]] = "o"
        self.picture = picture

    def print(self):
        self.draw()
        output = []

        if self.size < 11:
            left = "  "
        else:
            left = "   "
        outline = left + "+" + ("--" * self.size) + "-+"
        output.append(outline)

        for y in range(self.size):
            real_y = self.size - y - 1
            if self.size < 11:
                start = "{} | ".format(real_y)
            else:
                start = "{:2} | ".format(real_y)
            body = " ".join(self.picture[real_y])
            output.append(start + body + " |")
        output.append(outline)

        if self.size < 11:
            bottom = "    0 1 2 3 4 5 6 7 8 9"
            output.append(bottom)
        else:
            firsts = []
            seconds = []
            for x in range(self.size):
                if x < 10:
                    firsts.append(" ")
                else:
                    firsts.append(str(x // 10))
                seconds.append(str(x % 10))
            margin = left + " "
            output.append(margin + " ".join(firsts))
            output.append(margin + " ".join(seconds))

        print("\n".join(output))

    # ------------------------------------------------------------------
    # shooting
    # ------------------------------------------------------------------
    def has_been_used(self, position):
        loc = [position[0], position[1]]
        if loc in self.hit_list:
            return True
        if loc in self.miss_list:
            return True
        return False

    def attempt_move(self, position):
        loc = [position[0], position[1]]
        if loc[0] not in range(self.size) or loc[1] not in range(self.size):
            raise ValueError("that is off the board")
        assert self.has_been_used(position) is False

        outcome = "Miss"
        for ship in self.ship_list:
            for k in range(len(ship.locations)):
                if ship.locations[k] == loc:
                    ship.letters[k] = "*"
                    self.hit_list.append(loc)
                    if ship.is_sunk():
                        outcome = "Sunk (" + ship.name + ")"
                    else:
                        outcome = "Hit"

        if outcome == "Miss":
            self.miss_list.append(loc)
        return outcome


class Ship:
    def __init__(self, name, shape):
        self.name = name
        self.shape = []
        for pair in shape:
            self.shape.append(pair)
        self.locations = []
        self.letters = []
        for pair in shape:
            self.letters.append(name[0])

    # ------------------------------------------------------------------
    # status
    # ------------------------------------------------------------------
    def print(self):
        word = ""
        for letter in self.letters:
            if self.is_sunk():
                word += "X"
            else:
                word += letter
        blanks = ""
        for k in range(10 - len(word)):
            blanks += " "
        print(word + blanks + self.name)

    def is_sunk(self):
        stars = 0
        for letter in self.letters:
            if letter == "*":
                stars = stars + 1
        if stars == len(self.letters):
            return True
        return False

    # ------------------------------------------------------------------
    # turning
    #
    #   0: ( x,  y)
    #   1: ( y, -x)
    #   2: (-x, -y)
    #   3: (-y,  x)
    # ------------------------------------------------------------------
    def rotate(self, amount):
        assert (0 <= amount <= 4)
        for k in range(len(self.shape)):
            x = self.shape[k][0]
            y = self.shape[k][1]
            if amount == 1:
                self.shape[k] = (y, -x)
            elif amount == 2:
                self.shape[k] = (-x, -y)
            elif amount == 3:
                self.shape[k] = (-y, x)

    # old version, didnt work for 3
    # def rotate(self, amount):
    #     for k in range(len(self.shape)):
    #         x = self.shape[k][0]
    #         y = self.shape[k][1]
    #         if amount % 2 == 1:
    #             self.shape[k] = (y, -x)
    #         else:
    #             self.shape[k] = (-x, -y)
