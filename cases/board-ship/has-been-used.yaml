# yaml-language-server: $schema=../../schemas/case-file.schema.json
# Shots are only set-up here: what attempt_move returns is never read.
section: has-been-used
cases:
  - name: a square is used after a miss
    rule: shots
    hint: "Return True or False: True once attempt_move has been called on the square, even if it hit nothing."
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 3))
      - try: board.print()
      - run: board.has_been_used((3, 1))
        returns: False
      - board.attempt_move((3, 1))
      - run: board.has_been_used((3, 1))
        returns: True

  - name: a square with a ship is used only after a hit
    rule: shots
    hint: '"Used" means shot at. Having a ship on it does not make a square used.'
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - run: board.has_been_used((1, 2))
        returns: False
      - board.attempt_move((1, 2))
      - run: board.has_been_used((1, 2))
        returns: True

  - name: the shot that sinks a ship uses its square
    rule: sunk
    hint: The square whose shot sank the ship has been shot at too, though it now shows X.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - board.attempt_move((1, 2))
      - run: board.has_been_used((2, 2))
        returns: False
      - board.attempt_move((2, 2))
      - run: board.has_been_used((2, 2))
        returns: True

  - name: earlier hits stay used after the ship sinks
    rule: sunk
    hint: A square that changes from * to X has still been shot at.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 2))
      - try: board.print()
      - board.attempt_move((2, 2))
      - board.attempt_move((3, 2))
      - run: board.has_been_used((2, 2))
        returns: True
      - run: board.has_been_used((1, 2))
        returns: False

  - name: a hit does not use the ship's other squares
    rule: shots
    hint: Answer for this one square, not for the whole ship.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - board.attempt_move((2, 2))
      - run: board.has_been_used((2, 2))
        returns: True
      - run: board.has_been_used((1, 2))
        returns: False

  - name: a shot uses only its own square
    rule: shots
    hint: >-
      (3, 1) and (1, 3) are different squares. If you built your grid as [row] * size, every row is the same
      list.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - board.attempt_move((3, 1))
      - run: board.has_been_used((3, 1))
        returns: True
      - run: board.has_been_used((1, 3))
        returns: False
      - run: board.has_been_used((3, 2))
        returns: False
      - run: board.has_been_used((1, 1))
        returns: False

  - name: every shot is remembered
    rule: shots
    hint: Keep all the shots, not only the latest.
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 3))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((4, 4))
      - board.attempt_move((1, 4))
      - run: board.has_been_used((1, 1))
        returns: True
      - run: board.has_been_used((4, 4))
        returns: True
      - run: board.has_been_used((1, 4))
        returns: True
      - run: board.has_been_used((4, 1))
        returns: False

  - name: asking does not use a square
    rule: shots
    hint: has_been_used only looks. It must not record a shot.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
      - try: board.print()
      - run: board.has_been_used((3, 1))
        returns: False
      - run: board.has_been_used((3, 1))
        returns: False
      - board.attempt_move((3, 1))
      - run: board.has_been_used((3, 1))
        returns: True

  - name: a ship whose name starts with X has not been shot at
    rule: letter-x
    hint: The letters on the board cannot tell this ship from a sunk one. Record the shots separately.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Xebec", [(0, 0), (1, 0)]), (1, 1))
      - try: board.print()
      - run: board.has_been_used((1, 1))
        returns: False
      - board.attempt_move((1, 1))
      - run: board.has_been_used((1, 1))
        returns: True

  - name: shots in the corners are remembered
    rule: shots
    hint: "Squares on the edge are on the board: x and y may be 0, and may be size - 1."
    weight: 0.5
    steps:
      - board = Board(3)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - board.attempt_move((0, 0))
      - board.attempt_move((2, 2))
      - run: board.has_been_used((0, 0))
        returns: True
      - run: board.has_been_used((2, 2))
        returns: True
      - run: board.has_been_used((0, 2))
        returns: False
      - run: board.has_been_used((2, 0))
        returns: False

  - name: a new board of size 1 can be asked
    rule: no-ships
    hint: This must work on a board that has no ships and has never been printed.
    weight: 0.5
    steps:
      - board = Board(1)
      - run: board.has_been_used((0, 0))
        returns: False
      - other = Board(4)
      - other.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: other.print()
      - other.attempt_move((1, 2))
      - run: other.has_been_used((1, 2))
        returns: True

---
# Each side of each axis. The rule is worth under 3 points, since many solutions share one bounds check among three methods.
section: has-been-used
cases:
  - name: x = size is off the board
    rule: on-board
    hint: On a board of size 4, x goes from 0 to 3. Assert x < size before you use x as an index.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.has_been_used((3, 2))
        returns: False
      - run: board.has_been_used((4, 2))
        raises: AssertionError

  - name: y = size is off the board
    rule: on-board
    hint: On a board of size 4, y goes from 0 to 3. Assert y < size before you use y as an index.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.has_been_used((2, 3))
        returns: False
      - run: board.has_been_used((2, 4))
        raises: AssertionError

  - name: x = -1 is off the board
    rule: on-board
    hint: Python reads index -1 from the end of a list, and raises nothing. Assert that x is at least 0.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.has_been_used((0, 2))
        returns: False
      - run: board.has_been_used((-1, 2))
        raises: AssertionError

  - name: y = -1 is off the board
    rule: on-board
    hint: Python reads index -1 from the end of a list, and raises nothing. Assert that y is at least 0.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.has_been_used((2, 0))
        returns: False
      - run: board.has_been_used((2, -1))
        raises: AssertionError

  - name: a square far above the board is off it
    rule: on-board
    hint: Every y from the size upward is off the board, not only the size itself.
    weight: 0.5
    steps:
      - board = Board(3)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.has_been_used((2, 2))
        returns: False
      - run: board.has_been_used((0, 5))
        raises: AssertionError

  - name: a square far to the left is off the board
    rule: on-board
    hint: Every negative x is off the board, not only -1.
    weight: 0.5
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Raft", [(0, 0)]), (3, 3))
      - try: board.print()
      - run: board.has_been_used((0, 1))
        returns: False
      - run: board.has_been_used((-3, 1))
        raises: AssertionError
