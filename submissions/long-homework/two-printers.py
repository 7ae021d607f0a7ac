# battleship.py
# Board and Ship classes
# the board has a different print function for small and big sizes because
# the spacing was too hard to do in one

WATER = '.'
MISS = 'o'
HIT = '*'
SUNK = 'X'


class Ship:

    def __init__(self, name, shape):
        self._name = name
        self._shape = shape
        self._original = shape
        self._cells = {}
        self._order = []

    def get_name(self):
        return self._name

    def get_shape(self):
        return self._shape

    def get_cells(self):
        return self._order

    def set_cell(self, x, y):
        # called by the board when the ship is added
        self._cells[(x, y)] = self._name[0]
        self._order.append((x, y))

    def owns(self, x, y):
        if (x, y) in self._cells:
            return True
        return False

    def damage(self, x, y):
        self._cells[(x, y)] = HIT

    def print(self):
        string = ''
        if len(self._order) == 0:
            string = self._name[0] * len(self._shape)
        for cell in self._order:
            string = string + self._cells[cell]
        gap = 11 - len(string)
        string = string + ' ' * gap
        string = string + self._name
        print(string)

    def is_sunk(self):
        count = 0
        for cell in self._order:
            if self._cells[cell] == HIT:
                count += 1
        if count == len(self._order):
            sunk = True
        else:
            sunk = False
        return sunk

    def rotate(self, amount):
        assert amount < 4
        new = []
        if amount == 0:
            for point in self._shape:
                new.append((point[0], point[1]))
        if amount == 1:
            for point in self._shape:
                new.append((point[1], -point[0]))
        if amount == 2:
            for point in self._shape:
                new.append((-point[0], point[1]))
        if amount == 3:
            for point in self._shape:
                new.append((-point[1], point[0]))
        self._shape = new


class Board:

    def __init__(self, size):
        assert type(size) == int
        assert size > 0
        self._size = size
        self._ships = []
        self._shots = []
        # the first row in the list is the TOP of the board
        self._rows = []
        for r in range(size):
            self._rows.append([WATER] * size)

    def get(self, x, y):
        return self._rows[self._size - 1 - y][x]

    def put(self, x, y, letter):
        self._rows[self._size - 1 - y][x] = letter

    def in_bounds(self, x, y):
        if x < 0 or y < 0:
            return False
        if x >= self._size or y >= self._size:
            return False
        return True

    def add_ship(self, ship, position):
        px, py = position
        for dx, dy in ship.get_shape():
            assert self.in_bounds(px + dx, py + dy)
        assert not self.in_bounds(px, py) or self.get(px, py) == WATER
        for dx, dy in ship.get_shape():
            self.put(px + dx, py + dy, ship.get_name()[0])
            ship.set_cell(px + dx, py + dy)
        self._ships.append(ship)

    def print(self):
        if self._size <= 10:
            self.print_small()
        else:
            self.print_big()

    def print_small(self):
        edge = '  +' + '-' * (self._size * 2 + 1) + '+'
        text = edge + '\n'
        number = self._size - 1
        for row in self._rows:
            text += str(number) + ' |'
            for letter in row:
                text += ' ' + letter
            text += ' |\n'
            number -= 1
        text += edge + '\n'
        text += '   '
        for x in range(self._size):
            text += ' ' + str(x)
        text += '\n'
        print(text)

    def print_big(self):
        edge = '   +' + '-' * (self._size * 2 + 1) + '+'
        text = edge + '\n'
        for number in range(self._size - 1, -1, -1):
            row = self._rows[number]
            if number < 10:
                text += ' '
            text += str(number) + ' |'
            for letter in row:
                text += ' ' + letter
            text += ' |\n'
        text += edge + '\n'

        # tens
        text += '    '
        for x in range(self._size):
            if x >= 10:
                text += ' ' + str(x)[0]
            else:
                text += '  '
        text += '\n'

        # ones
        text += '    '
        for x in range(self._size):
            text += ' ' + str(x)[-1]
        print(text)

    def has_been_used(self, position):
        for shot in self._shots:
            if shot[0] == position[0] and shot[1] == position[1]:
                return True
        return False

    def attempt_move(self, position):
        x, y = position
        assert self.in_bounds(x, y)
        assert not self.has_been_used(position)
        self._shots.append(position)

        target = None
        for ship in self._ships:
            if ship.owns(x, y):
                target = ship

        if target == None:
            self.put(x, y, MISS)
            result = 'Miss'
        else:
            target.damage(x, y)
            self.put(x, y, HIT)
            result = 'Hit'
            if target.is_sunk():
                for cell in target.get_cells():
                    self.put(cell[0], cell[1], SUNK)
                result = 'Sunk ({})'.format(target.get_name())
        return result


# def test():
#     b = Board(12)
#     s = Ship('Tee', [(0, 0), (1, 0), (0, 1), (-1, 0)])
#     s.rotate(2)
#     b.add_ship(s, (4, 4))
#     b.print()
#     print(b.attempt_move((4, 4)))
#     print(b.attempt_move((0, 0)))
#     b.print()
#     s.print()
#
# test()
