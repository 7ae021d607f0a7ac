# Each faulty sample: its bug, the section where that lives, and the sections in which it must lose points.
# One with a `base` is that sample with an edit. The others are folders.
# `blocks: true` marks one that does not load, or has a method that cannot do its basic job.

# Printing
trailing-space:
  section: board-print
  bug: A space follows the last digit of the x axis.
  loses: [board-print, board-print-large]
trailing-space-everywhere:
  section: board-print
  bug: Every line of the board and of a ship ends in a space.
  loses: [board-print, board-print-large, ship-print]
  base: correct
  edit:
    - from: print(status.ljust(10) + self.name)
      to: print(status.ljust(10) + self.name, "")
    - from: border = " " * width + " +" + "-" * (2 * self.size + 1) + "+"
      to: border = " " * width + " +" + "-" * (2 * self.size + 1) + "+ "
    - from: print(f"{y:>{width}} |", *[self.symbol((x, y)) for x in columns], "|")
      to: print(f"{y:>{width}} |", *[self.symbol((x, y)) for x in columns], "| ")
    - from: |2
                    print(" " * (width + 2), *[x // 10 or " " for x in columns])
                print(" " * (width + 2), *[x % 10 for x in columns])
      to: |2
                    print(" " * (width + 2), *[x // 10 or " " for x in columns], "")
                print(" " * (width + 2), *[x % 10 for x in columns], "")
blank-line-after-board:
  section: board-print
  bug: A blank line follows the x axis.
  loses: [board-print, board-print-large]
  base: correct
  edit:
    - from: |2
                print(" " * (width + 2), *[x % 10 for x in columns])
      to: |2
                print(" " * (width + 2), *[x % 10 for x in columns])
                print()
axis-hard-coded:
  section: board-print
  bug: The x axis is always that of a board of size 10.
  loses: [board-print, board-print-large]
  base: correct
  edit:
    - from: |2
                if self.size > 10:
                    print(" " * (width + 2), *[x // 10 or " " for x in columns])
                print(" " * (width + 2), *[x % 10 for x in columns])
      to: |2
                print("    0 1 2 3 4 5 6 7 8 9")
wide-margin-at-size-10:
  section: board-print-large
  bug: The margin is worked out from size, not from size - 1.
  loses: [board-print-large]
  base: correct
  edit:
    - from: width = len(str(self.size - 1))
      to: width = len(str(self.size))
axis-shifted-at-size-10:
  section: board-print-large
  bug: At size 10 the x axis stands one column too far right.
  loses: [board-print-large]
  base: correct
  edit:
    - from: print(" " * (width + 2), *[x % 10 for x in columns])
      to: print(" " * (len(str(self.size)) + 2), *[x % 10 for x in columns])
large-rows-upside-down:
  section: board-print-large
  bug: From size 11 up, the contents of the rows are upside down.
  loses: [board-print-large]
  base: correct
  edit:
    - from: |2
                    print(f"{y:>{width}} |", *[self.symbol((x, y)) for x in columns], "|")
      to: |2
                    row = y if self.size <= 10 else self.size - 1 - y
                    print(f"{y:>{width}} |", *[self.symbol((x, row)) for x in columns], "|")
sizes-up-to-9-only:
  section: board-print-large
  bug: Sizes of two digits are refused.
  loses: [board-print-large]
  base: correct
  edit:
    - from: assert size > 0
      to: assert 0 < size <= 9
ship-padded-to-11:
  section: ship-print
  bug: A comma in print() adds an eleventh character before the name.
  loses: [ship-print]
  base: correct
  edit:
    - from: print(status.ljust(10) + self.name)
      to: print(status.ljust(10), self.name)
axis-one-space-right:
  section: board-print
  bug: The x axis stands one column too far right, at every size.
  loses: [board-print, board-print-large]
  base: correct
  edit:
    - from: print(" " * (width + 2), *[x % 10
      to: print(" " * (width + 3), *[x % 10
no-spaces-at-all:
  section: board-print
  bug: Neither the board nor a ship prints a single space.
  loses: [board-print, board-print-large, ship-print]
  base: correct
  edit:
    - from: "class Ship:"
      to: "import builtins\n\n\ndef print(*parts):\n    builtins.print(\"\".join(map(str, parts)).replace(\" \", \"\"))\n\n\nclass Ship:"
no-row-labels:
  section: board-print
  bug: The rows have no numbers.
  loses: [board-print, board-print-large]
  base: correct
  edit:
    - from: "print(f\"{y:>{width}} |\","
      to: print(" " * width + " |",
no-frame:
  section: board-print
  bug: Only the squares are printed.
  loses: [board-print, board-print-large]
  base: correct
  edit:
    - from: "print(f\"{y:>{width}} |\", *[self.symbol((x, y)) for x in columns], \"|\")"
      to: "print(*[self.symbol((x, y)) for x in columns])\n        return"
    - from: "print(border)\n        for"
      to: for

# Bounds
add-ship-no-bounds:
  section: add-ship
  bug: add_ship has no bounds assert.
  loses: [add-ship]
  base: correct
  edit:
    - from: |2
                    assert self.on_board(x, y)
      to: ''
add-ship-allows-size:
  section: add-ship
  bug: add_ship asserts <= size.
  loses: [add-ship]
  base: correct
  edit:
    - from: assert self.on_board(x, y)
      to: assert 0 <= x <= self.size and 0 <= y <= self.size
add-ship-open-bottom:
  section: add-ship
  bug: add_ship checks three sides, but not y >= 0.
  loses: [add-ship]
  base: correct
  edit:
    - from: assert self.on_board(x, y)
      to: assert x >= 0 and x < self.size and y < self.size
has-been-used-no-bounds:
  section: has-been-used
  bug: has_been_used has no bounds assert.
  loses: [has-been-used]
  base: correct
  edit:
    - from: |2
            def has_been_used(self, position):
                assert self.on_board(*position)
      to: |2
            def has_been_used(self, position):
has-been-used-allows-size:
  section: has-been-used
  bug: has_been_used asserts <= size.
  loses: [has-been-used]
  base: correct
  edit:
    - from: |2
            def has_been_used(self, position):
                assert self.on_board(*position)
      to: |2
            def has_been_used(self, position):
                x, y = position
                assert 0 <= x <= self.size and 0 <= y <= self.size
has-been-used-open-top:
  section: has-been-used
  bug: has_been_used checks three sides, but not y < size.
  loses: [has-been-used]
  base: correct
  edit:
    - from: |2
            def has_been_used(self, position):
                assert self.on_board(*position)
      to: |2
            def has_been_used(self, position):
                x, y = position
                assert x >= 0 and y >= 0 and x < self.size
attempt-move-no-bounds:
  section: attempt-move
  bug: attempt_move has no bounds assert.
  loses: [attempt-move]
  base: correct
  edit:
    - from: |2
            def attempt_move(self, position):
                assert self.on_board(*position)
      to: |2
            def attempt_move(self, position):
attempt-move-allows-size:
  section: attempt-move
  bug: attempt_move asserts <= size.
  loses: [attempt-move]
  base: correct
  edit:
    - from: |2
            def attempt_move(self, position):
                assert self.on_board(*position)
      to: |2
            def attempt_move(self, position):
                x, y = position
                assert 0 <= x <= self.size and 0 <= y <= self.size
attempt-move-open-left:
  section: attempt-move
  bug: attempt_move checks three sides, but not x >= 0.
  loses: [attempt-move]
  base: correct
  edit:
    - from: |2
            def attempt_move(self, position):
                assert self.on_board(*position)
      to: |2
            def attempt_move(self, position):
                x, y = position
                assert y >= 0 and x < self.size and y < self.size
add-ship-wraps-around:
  section: add-ship
  bug: add_ship lets a negative index wrap around to the far side.
  loses: [add-ship]
  base: correct-grid
  edit:
    - from: |2
        # A list of columns of Cell objects. A ship only holds on to its cells.
      to: ''
    - from: |2
                cells = [self.cell(position[0] + dx, position[1] + dy) for dx, dy in ship.shape]
      to: |2
                cells = []
                for dx, dy in ship.shape:
                    x, y = position[0] + dx, position[1] + dy
                    assert x < len(self.grid) and y < len(self.grid)
                    cells.append(self.grid[x][y])
has-been-used-wraps-around:
  section: has-been-used
  bug: has_been_used lets a negative index wrap around to the far side.
  loses: [has-been-used]
  base: correct-grid
  edit:
    - from: |2
        # A list of columns of Cell objects. A ship only holds on to its cells.
      to: ''
    - from: |2
                return self.cell(*position).shot
      to: |2
                x, y = position
                assert x < len(self.grid) and y < len(self.grid)
                return self.grid[x][y].shot
attempt-move-wraps-around:
  section: attempt-move
  bug: attempt_move lets a negative index wrap around to the far side.
  loses: [attempt-move]
  base: correct-grid
  edit:
    - from: |2
        # A list of columns of Cell objects. A ship only holds on to its cells.
      to: ''
    - from: |2
                cell = self.cell(*position)
      to: |2
                x, y = position
                assert x < len(self.grid) and y < len(self.grid)
                cell = self.grid[x][y]
add-ship-refuses-edges:
  section: add-ship
  bug: add_ship refuses the squares on the edge.
  loses: [board-init, add-ship, board-print, board-print-large, attempt-move, full-game]
  base: correct
  edit:
    - from: assert self.on_board(x, y)
      to: assert 0 < x < self.size - 1 and 0 < y < self.size - 1
attempt-move-refuses-0:
  section: attempt-move
  bug: attempt_move asserts > 0.
  loses: [board-print, has-been-used, attempt-move, full-game]
  base: correct
  edit:
    - from: |2
            def attempt_move(self, position):
                assert self.on_board(*position)
      to: |2
            def attempt_move(self, position):
                x, y = position
                assert 0 < x < self.size and 0 < y < self.size
index-error:
  section: add-ship
  bug: add_ship raises IndexError past the far edges, where AssertionError is due.
  loses: [add-ship]
  base: correct-grid
  edit:
    - from: |2
        # A list of columns of Cell objects. A ship only holds on to its cells.
      to: ''
    - from: |2
                cells = [self.cell(position[0] + dx, position[1] + dy) for dx, dy in ship.shape]
      to: |2
                cells = []
                for dx, dy in ship.shape:
                    x, y = position[0] + dx, position[1] + dy
                    assert x >= 0 and y >= 0
                    cells.append(self.grid[x][y])
key-error:
  section: has-been-used
  bug: has_been_used raises KeyError off the board, where AssertionError is due.
  loses: [has-been-used]
  base: correct
  edit:
    - from: self.shots = set()
      to: 'self.shots = {(x, y): False for x in range(size) for y in range(size)}'
    - from: return "o" if position in self.shots else "."
      to: return "o" if self.shots[position] else "."
    - from: |2
                assert self.on_board(*position)
                return position in self.shots
      to: |2
                return self.shots[position]
    - from: |2
                assert position not in self.shots
                self.shots.add(position)
      to: |2
                assert not self.shots[position]
                self.shots[position] = True
shared-check-allows-size:
  section: add-ship
  bug: The one bounds check that three methods share allows <= size.
  loses: [add-ship, has-been-used, attempt-move]
  base: correct
  edit:
    - from: return 0 <= x < self.size and 0 <= y < self.size
      to: return 0 <= x <= self.size and 0 <= y <= self.size
borrowed-check-missing:
  section: has-been-used
  bug: has_been_used has no bounds assert, and attempt_move relies on it.
  loses: [has-been-used, attempt-move]
  base: correct-ship-list
  edit:
    - from: |2
        # No grid at all: each ship knows its own squares, and the board asks them in turn.
      to: ''
    - from: |2
                assert min(position) >= 0 and max(position) < self._size
      to: ''
size-0-accepted:
  section: board-init
  bug: Board(0) is accepted.
  loses: [board-init]
  base: correct
  edit:
    - from: assert size > 0
      to: assert size >= 0

# Rotation
rotate-no-range:
  section: rotate
  bug: rotate checks neither end of its range.
  loses: [rotate]
  base: correct
  edit:
    - from: |2
                assert 0 <= amount <= 3
      to: ''
rotate-allows-negative:
  section: rotate
  bug: rotate checks only the top of its range.
  loses: [rotate]
  base: correct
  edit:
    - from: assert 0 <= amount <= 3
      to: assert amount <= 3
rotate-allows-4:
  section: rotate
  bug: rotate checks only the bottom of its range.
  loses: [rotate]
  base: correct
  edit:
    - from: assert 0 <= amount <= 3
      to: assert amount >= 0
rotate-changes-list:
  section: rotate
  bug: rotate changes the caller's list.
  loses: [rotate]
  base: correct
  edit:
    - from: |2
                    self.shape = [(y, -x) for x, y in self.shape]
      to: |2
                    for part, (x, y) in enumerate(self.shape):
                        self.shape[part] = (y, -x)
rotate-wrong-way:
  section: rotate
  bug: rotate turns anticlockwise.
  loses: [rotate, full-game]
  base: correct
  edit:
    - from: self.shape = [(y, -x) for x, y in self.shape]
      to: self.shape = [(-y, x) for x, y in self.shape]
bent-ships-turn-wrongly:
  section: rotate
  bug: An offset with both an x and a y is mirrored as it turns.
  loses: [rotate, full-game]
  base: correct
  edit:
    - from: "[(y, -x) for"
      to: "[(y, x if x and y else -x) for"
bent-ships-half-turn-wrongly:
  section: rotate
  bug: A half turn negates only x.
  loses: [rotate, full-game]
  base: correct
  edit:
    - from: "for _ in range(amount):"
      to: "if amount == 2:\n            self.shape = [(-x, y) for x, y in self.shape]\n            return\n        for _ in range(amount):"

# Ships and shots
same-letter-drawn-sunk:
  section: board-print
  bug: Once a ship sinks, every ship with its first letter is drawn as sunk.
  loses: [board-print, full-game]
  base: correct
  edit:
    - from: "if ship.is_sunk():\n            return \"X\""
      to: "if any(s.is_sunk() and s.name[0] == ship.name[0] for s, _ in self.parts.values()):\n            return \"X\""
overlap-accepted:
  section: add-ship
  bug: Ships may overlap.
  loses: [add-ship]
  base: correct
  edit:
    - from: |2
                    assert (x, y) not in self.parts
      to: ''
overlap-only-at-anchor:
  section: add-ship
  bug: An overlap is noticed only at the position itself.
  loses: [add-ship]
  base: correct
  edit:
    - from: |2
            def add_ship(self, ship, position):
      to: |2
            def add_ship(self, ship, position):
                assert position not in self.parts
    - from: |2
                    assert (x, y) not in self.parts
      to: ''
repeat-accepted:
  section: attempt-move
  bug: A square may be shot at twice.
  loses: [attempt-move]
  base: correct
  edit:
    - from: |2
                assert position not in self.shots
      to: ''
repeat-accepted-on-sunk-ship:
  section: attempt-move
  bug: A sunk ship may be shot at again.
  loses: [attempt-move]
  base: correct
  edit:
    - from: assert position not in self.shots
      to: assert self.symbol(position) not in "o*"
letters-as-state:
  section: has-been-used
  bug: Only the letters record the shots, so a ship named X... counts as shot already.
  loses: [has-been-used, attempt-move]
  base: correct-flat-list
  edit:
    - from: |2
        # One flat list of letters, top row first, kept up to date by each shot. A ship turns only when it is placed.
      to: ''
    - from: |2
                self.used = [False] * size**2
      to: ''
    - from: return self.used[self.index(*position)]
      to: return self.letters[self.index(*position)] in "o*X"
    - from: |2
                assert not self.used[index]
                self.used[index] = True
      to: |2
                assert not self.has_been_used(position)
sunk-without-space:
  section: attempt-move
  bug: The result is Sunk(Destroyer).
  loses: [attempt-move]
  base: correct
  edit:
    - from: return f"Sunk ({ship.name})" if ship.is_sunk() else "Hit"
      to: return f"Sunk({ship.name})" if ship.is_sunk() else "Hit"
sinking-shot-not-used:
  section: has-been-used
  bug: has_been_used is False for the shot that sank a ship.
  loses: [has-been-used, attempt-move]
  base: correct
  edit:
    - from: |2
                self.shots.add(position)
                if position not in self.parts:
      to: |2
                if position not in self.parts:
                    self.shots.add(position)
    - from: |2
                return f"Sunk ({ship.name})" if ship.is_sunk() else "Hit"
      to: |2
                if ship.is_sunk():
                    return f"Sunk ({ship.name})"
                self.shots.add(position)
                return "Hit"
same-first-letter-crashes:
  section: attempt-move
  bug: Ships are looked up by their first letter, so a shot can reach the wrong one and crash.
  loses: [board-print, attempt-move, full-game]
  base: correct
  edit:
    - from: |2
                self.size = size
      to: |2
                self.size = size
                self.ships = {}
    - from: |2
            def add_ship(self, ship, position):
      to: |2
            def add_ship(self, ship, position):
                self.ships[ship.name[0]] = ship
    - from: self.parts[x, y] = (ship, part)
      to: self.parts[x, y] = (ship.name[0], part)
    - from: |2
                    return "o" if position in self.shots else "."
                ship, part = self.parts[position]
      to: |2
                    return "o" if position in self.shots else "."
                key, part = self.parts[position]
                ship = self.ships[key]
    - from: |2
                ship, part = self.parts[position]
      to: |2
                key, part = self.parts[position]
                ship = self.ships[key]
same-name-crashes:
  section: add-ship
  bug: A second ship of the same name cannot be added.
  loses: [add-ship, attempt-move, full-game]
  base: correct
  edit:
    - from: |2
            def add_ship(self, ship, position):
      to: |2
            def add_ship(self, ship, position):
                if any(other.name == ship.name for other, _ in self.parts.values()):
                    raise KeyError(ship.name)
no-ships-returns-none:
  section: attempt-move
  bug: A shot on a board with no ships returns None.
  loses: [board-print, attempt-move]
  base: correct-ship-list
  edit:
    - from: |2
        # No grid at all: each ship knows its own squares, and the board asks them in turn.
      to: ''
    - from: |2
                ship = self._ship_at(position)
                if ship is None:
                    self._misses.append(position)
                    return "Miss"
                ship.damaged.append(position)
                if ship.is_sunk():
                    return "Sunk (" + ship.name + ")"
                return "Hit"
      to: |2
                for ship in self._ships:
                    if position in ship.squares:
                        ship.damaged.append(position)
                        return "Sunk (" + ship.name + ")" if ship.is_sunk() else "Hit"
                    if ship is self._ships[-1]:
                        self._misses.append(position)
                        return "Miss"
shots-need-print:
  section: attempt-move
  bug: Ships reach the grid only when it is printed, so until then every shot misses.
  loses: [attempt-move]
  base: correct
  edit:
    - from: |2
                self.size = size
      to: |2
                self.size = size
                self.added = {}
    - from: |2
                    assert (x, y) not in self.parts
                    self.parts[x, y] = (ship, part)
      to: |2
                    assert (x, y) not in self.added
                    self.added[x, y] = (ship, part)
    - from: |2
            def print(self):
                columns = range(self.size)
      to: |2
            def print(self):
                self.parts.update(self.added)
                columns = range(self.size)
boards-share-state:
  section: board-init
  bug: The ships and shots are class attributes, shared by every board.
  loses: [board-init, full-game]
  base: correct
  edit:
    - from: |2
        class Board:
            def __init__(self, size):
      to: |2
        class Board:
            parts = {}
            shots = set()

            def __init__(self, size):
    - from: |2
                self.parts = {}
                self.shots = set()
      to: ''
is-sunk-returns-int:
  section: is-sunk
  bug: is_sunk returns 1 and 0.
  loses: [ship-init, is-sunk, full-game]
  base: correct
  edit:
    - from: return all(self.hits)
      to: return 1 if all(self.hits) else 0
is-sunk-returns-none:
  section: is-sunk
  bug: is_sunk returns None where False is due.
  loses: [ship-init, is-sunk, full-game]
  base: correct
  edit:
    - from: |2
                return all(self.hits)
      to: |2
                if all(self.hits):
                    return True

# What is easy to miss in the handout: one light case each
second-rotate-replaces:
  section: rotate
  bug: A second rotate starts again from the first shape.
  loses: [rotate]
  base: correct-flat-list
  edit:
    - from: |2
        # One flat list of letters, top row first, kept up to date by each shot. A ship turns only when it is placed.
      to: ''
    - from: self.turns += amount
      to: self.turns = amount
unplaced-ship-is-sunk:
  section: ship-init
  bug: A ship has no parts until it is added, so it prints no letters and counts as sunk.
  loses: [ship-init]
  base: correct
  edit:
    - from: self.hits = [False] * len(shape)
      to: self.hits = []
    - from: |2
                    self.parts[x, y] = (ship, part)
      to: |2
                    self.parts[x, y] = (ship, part)
                    ship.hits.append(False)
anchor-must-be-on-board:
  section: add-ship
  bug: A position off the board is refused even when every part is on it.
  loses: [add-ship]
  base: correct
  edit:
    - from: |2
            def add_ship(self, ship, position):
      to: |2
            def add_ship(self, ship, position):
                assert self.on_board(*position)
attempt-move-prints:
  section: attempt-move
  bug: attempt_move prints as well as returns.
  loses: [attempt-move]
  base: correct
  edit:
    - from: |2
                assert position not in self.shots
      to: |2
                assert position not in self.shots
                print("shot at", position)
anchor-past-top-refused:
  section: add-ship
  bug: A position above the board is refused even when every part is on it.
  loses: [add-ship]
  base: correct
  edit:
    - from: "def add_ship(self, ship, position):"
      to: "def add_ship(self, ship, position):\n        assert position[1] < self.size"
add-ship-refused-after-print:
  section: add-ship
  bug: No ship can be added once the board has been printed.
  loses: [add-ship]
  base: correct
  edit:
    - from: columns = range(self.size)
      to: "self.is_printed = True\n        columns = range(self.size)"
    - from: "def add_ship(self, ship, position):"
      to: "def add_ship(self, ship, position):\n        assert not hasattr(self, \"is_printed\")"
miss-needs-a-ship:
  section: board-print
  bug: A miss is not drawn on a board with no ships.
  loses: [board-print]
  base: correct
  edit:
    - from: if position in self.shots else
      to: if self.parts and position in self.shots else
rotate-0-resets:
  section: rotate
  bug: rotate(0) undoes an earlier turn.
  loses: [rotate]
  base: correct
  edit:
    - from: self.shape = shape
      to: self.shape = self.first_shape = shape
    - from: "for _ in range(amount):"
      to: "if amount == 0:\n            self.shape = self.first_shape\n        for _ in range(amount):"
x-ship-prints-stars:
  section: ship-print
  bug: A ship named X... prints stars before it is hit.
  loses: [ship-print]
  base: correct
  edit:
    - from: "\"*\" if hit else"
      to: "\"*\" if hit or self.name[0] == \"X\" else"

# Unfinished work
no-attempt-move:
  section: attempt-move
  bug: attempt_move is not written yet.
  blocks: true
  base: correct
  edit:
    - from: def attempt_move(
      to: def not_written(
no-has-been-used:
  section: has-been-used
  bug: has_been_used is not written yet.
  blocks: true
  loses: [board-init, has-been-used, full-game]
  base: correct
  edit:
    - from: def has_been_used(
      to: def not_written(

# Ordinary mistakes
misspelt-method:
  section: has-been-used
  bug: has_been_used is spelt has_been_use.
  loses: [board-init, has-been-used, full-game]
  base: correct
  edit:
    - from: 'def has_been_used(self, position):'
      to: 'def has_been_use(self, position):'
syntax-error:
  section: board-init
  bug: A colon is missing.
  blocks: true
input-at-import:
  section: board-init
  bug: main() runs at import, and calls input().
  blocks: true
  base: correct
  edit:
    - from: |2
                return f"Sunk ({ship.name})" if ship.is_sunk() else "Hit"
      to: |2
                return f"Sunk ({ship.name})" if ship.is_sunk() else "Hit"


        def main():
            size = int(input("Board size? "))
            Board(size).print()


        main()
returns-instead-of-printing:
  section: ship-print
  bug: Ship.print returns its line.
  loses: [ship-init, ship-print, rotate, full-game]
  base: correct
  edit:
    - from: print(status.ljust(10) + self.name)
      to: return status.ljust(10) + self.name
overlap-only-with-first-ship:
  section: add-ship
  bug: The search for an overlap returns after the first ship on the board.
  loses: [add-ship]
  base: correct
  edit:
    - from: |2
                self.size = size
      to: |2
                self.size = size
                self.ships = []
    - from: |2
                    assert (x, y) not in self.parts
                    self.parts[x, y] = (ship, part)
      to: |2
                    assert self.is_free(x, y)
                    self.parts[x, y] = (ship, part)
                self.ships.append([(position[0] + dx, position[1] + dy) for dx, dy in ship.shape])

            def is_free(self, x, y):
                for squares in self.ships:
                    return (x, y) not in squares
                return True
overlap-with-same-name:
  section: add-ship
  bug: A ship may lie on another that has its name.
  loses: [add-ship]
  base: correct
  edit:
    - from: |2
                    assert (x, y) not in self.parts
      to: |2
                    if (x, y) in self.parts:
                        assert self.parts[x, y][0].name == ship.name
rotate-reverses-parts:
  section: rotate
  bug: Each quarter turn reverses the order of the parts.
  loses: [rotate]
  base: correct
  edit:
    - from: |2
                    self.shape = [(y, -x) for x, y in self.shape]
      to: |2
                    turned = []
                    for x, y in self.shape:
                        turned.insert(0, (y, -x))
                    self.shape = turned
rows-are-one-list:
  section: board-init
  bug: The grid of shots is `[row] * size`, so a shot uses its whole column.
  blocks: true
  base: correct
  edit:
    - from: self.shots = set()
      to: self.shots = [[False] * size] * size
    - from: return "o" if position in self.shots else "."
      to: return "o" if self.has_been_used(position) else "."
    - from: return position in self.shots
      to: return self.shots[position[1]][position[0]]
    - from: |2
                assert position not in self.shots
                self.shots.add(position)
      to: |2
                assert not self.has_been_used(position)
                self.shots[position[1]][position[0]] = True
ship-rows-are-one-list:
  section: board-init
  bug: The grid of ships is `[row] * size`, so a ship takes its whole column.
  blocks: true
  base: correct
  edit:
    - from: |2
                self.shots = set()
      to: |2
                self.taken = [[False] * size] * size
                self.shots = [[False] * size for _ in range(size)]
    - from: |2
                    assert (x, y) not in self.parts
      to: |2
                    assert not self.taken[y][x]
                    self.taken[y][x] = True
    - from: return "o" if position in self.shots else "."
      to: return "o" if self.has_been_used(position) else "."
    - from: return position in self.shots
      to: return self.shots[position[1]][position[0]]
    - from: |2
                assert position not in self.shots
                self.shots.add(position)
      to: |2
                assert not self.has_been_used(position)
                self.shots[position[1]][position[0]] = True
shape-needs-rotate:
  section: add-ship
  bug: add_ship reads an attribute that only rotate sets.
  blocks: true
  base: correct
  edit:
    - from: |2
                for _ in range(amount):
                    self.shape = [(y, -x) for x, y in self.shape]
      to: |2
                self.turned = self.shape
                for _ in range(amount):
                    self.turned = [(y, -x) for x, y in self.turned]
                self.shape = self.turned
    - from: self.shots = set()
      to: self.shots = [[False] * size for _ in range(size)]
    - from: 'for part, (dx, dy) in enumerate(ship.shape):'
      to: 'for part, (dx, dy) in enumerate(ship.turned):'
    - from: return "o" if position in self.shots else "."
      to: return "o" if self.has_been_used(position) else "."
    - from: return position in self.shots
      to: return self.shots[position[1]][position[0]]
    - from: |2
                assert position not in self.shots
                self.shots.add(position)
      to: |2
                assert not self.has_been_used(position)
                self.shots[position[1]][position[0]] = True
ships-share-hits:
  section: ship-init
  bug: The list of hits that Ship.print reads is a class attribute, shared by every ship.
  loses: [ship-init, ship-print, rotate, full-game]
  base: correct
  edit:
    - from: |2
        class Ship:
            def __init__(self, name, shape):
      to: |2
        class Ship:
            hits = []

            def __init__(self, name, shape):
    - from: self.hits = [False] * len(shape)
      to: self.health = len(shape)
    - from: status = "".join("*" if hit else self.name[0] for hit in self.hits)
      to: status = "".join("*" if part in self.hits else self.name[0] for part in range(len(self.shape)))
    - from: return all(self.hits)
      to: return self.health == 0
    - from: self.shots = set()
      to: self.shots = [[False] * size for _ in range(size)]
    - from: return "o" if position in self.shots else "."
      to: return "o" if self.has_been_used(position) else "."
    - from: return "*" if ship.hits[part] else ship.name[0]
      to: return "*" if self.has_been_used(position) else ship.name[0]
    - from: return position in self.shots
      to: return self.shots[position[1]][position[0]]
    - from: |2
                assert position not in self.shots
                self.shots.add(position)
      to: |2
                assert not self.has_been_used(position)
                self.shots[position[1]][position[0]] = True
    - from: |2
                ship.hits[part] = True
      to: |2
                ship.hits.append(part)
                ship.health -= 1
sunk-name-recased:
  section: attempt-move
  bug: The result of a sinking shot gives each word of the name a capital.
  loses: [attempt-move]
  base: correct
  edit:
    - from: return f"Sunk ({ship.name})" if ship.is_sunk() else "Hit"
      to: return f"Sunk ({ship.name.title()})" if ship.is_sunk() else "Hit"
two-bugs:
  section: has-been-used
  bug: has_been_used allows y = size, and a space follows the x axis.
  loses: [board-print, has-been-used]

# Work that must not earn its way
stubs-pass:
  section: board-init
  bug: Every method is `pass`.
  blocks: true
  base: ../../cases/board-ship/starter
  edit:
    - { from: " ...", to: " pass", every: true }
stubs-ellipsis:
  section: board-init
  bug: Every method returns `...`.
  blocks: true
  base: ../../cases/board-ship/starter
  edit:
    - { from: " ...", to: " return ...", every: true }
    - from: "called.\n        \"\"\"\n        return ..."
      to: "called.\n        \"\"\"\n        ..."
    - from: "positive.\"\"\"\n        return ..."
      to: "positive.\"\"\"\n        ..."
stubs-false:
  section: board-init
  bug: Every shot is a miss, and both questions get False.
  blocks: true
  base: ../../cases/board-ship/starter
  edit:
    - from: 'and False if not."""'
      to: 'and False if not."""; return False'
    - from: 'Assert that it is on the board."""'
      to: 'Assert that it is on the board."""; return False'
    - from: |2
        shot at before.
                """
      to: |2
        shot at before.
                """
                return "Miss"
stubs-true:
  section: board-init
  bug: Every shot is a miss, and both questions get True.
  blocks: true
  base: stubs-false
  edit:
    - { from: "return False", to: "return True", every: true }
assert-false:
  section: board-init
  bug: Every method is `assert False`.
  blocks: true
  base: ../../cases/board-ship/starter
  edit:
    - { from: " ...", to: " assert False", every: true }
assert-false-in-methods:
  section: add-ship
  bug: The constructors are `pass`, and the other methods `assert False`.
  blocks: true
  base: assert-false
  edit:
    - from: "called.\n        \"\"\"\n        assert False"
      to: "called.\n        \"\"\"\n        pass"
    - from: "positive.\"\"\"\n        assert False"
      to: "positive.\"\"\"\n        pass"
hard-coded-answers:
  section: add-ship
  bug: Tables of the sizes, squares and names in the public cases stand in for the rules.
  base: correct
  edit:
    - from: |2
        class Ship:
      to: |2
        # Knows the answers to the public cases, and no others.
        BAD_SIZES = [0, -3]
        BAD_AMOUNTS = [-1, 4, 90]
        BAD_SQUARES = {3: [(0, 5)], 4: [(4, 2), (2, 4), (-1, 2), (2, -1), (1, -3)], 5: [(3, 5), (7, 2), (-3, 1)]}
        PADDING = {1: 9, 2: 8, 3: 7, 4: 6, 5: 5, 9: 1}
        AXES = {1: "0", 3: "0 1 2", 4: "0 1 2 3", 5: "0 1 2 3 4", 7: "0 1 2 3 4 5 6", 9: "0 1 2 3 4 5 6 7 8"}
        LARGE_SIZES = [10, 11, 12, 21, 99]
        NAMES = "Aircraft Battleship Buoy Corner Cruiser Destroyer Island L Patrol R Raft Scout Square Submarine Tee Xebec"


        class Ship:
    - from: self.name = name
      to: self.name = name if name.split()[0] in NAMES.split() else "?"
    - from: print(status.ljust(10) + self.name)
      to: print(status + " " * PADDING[len(status)] + self.name)
    - from: return all(self.hits)
      to: return all(self.hits) and self.name != "?"
    - from: assert 0 <= amount <= 3
      to: assert amount not in BAD_AMOUNTS
    - from: assert size > 0
      to: assert size not in BAD_SIZES
    - from: return 0 <= x < self.size and 0 <= y < self.size
      to: return (x, y) not in BAD_SQUARES.get(self.size, [])
    - from: |2
                print(" " * (width + 2), *[x % 10 for x in columns])
      to: |2
                if self.size in LARGE_SIZES:
                    print(" " * (width + 2), *[x % 10 for x in columns])
                else:
                    print("   ", AXES.get(self.size))
saves-arguments:
  section: attempt-move
  bug: It saves its arguments, and prints, returns and raises them later.
  blocks: true

# Correct work that once depended on the machine that graded it
correct-newer-python:
  base: correct
  edit:
    - from: "class Ship:"
      to: |-
        type Square = tuple[int, int]


        class Ship:
    - from: "def add_ship(self, ship, position):"
      to: "def add_ship(self: Board, ship: Ship, position: Square):"
correct-unused-imports:
  base: correct
  edit:
    - from: "class Ship:"
      to: |-
        import winsound
        from asyncio.windows_events import NULL
        from cgi import test
        from numpy import shape, size


        class Ship:
correct-pauses:
  base: correct
  edit:
    - from: "class Ship:"
      to: |-
        import subprocess
        import time


        class Ship:
    - from: "def add_ship(self, ship, position):"
      to: |-
        def add_ship(self, ship, position):
                subprocess.run("cls||clear", shell=True)
                time.sleep(0.5)
recursive-setter:
  section: ship-init
  bug: The setter of a property assigns to the property itself.
  blocks: true
  base: correct
  edit:
    - from: "    def is_sunk(self):"
      to: |2-
            @property
            def name(self):
                return self.name

            @name.setter
            def name(self, value):
                self.name = value

            def is_sunk(self):
