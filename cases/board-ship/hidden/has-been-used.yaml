# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: has-been-used
hidden: true
cases:
  - name: misses and hits on a board of size 8
    rule: shots
    steps:
      - board = Board(9)
      - board.add_ship(Ship("Frigate", [(0, 0), (0, 1), (0, 2)]), (6, 2))
      - try: board.print()
      - board.attempt_move((2, 7))
      - board.attempt_move((6, 3))
      - run: board.has_been_used((2, 7))
        returns: True
      - run: board.has_been_used((6, 3))
        returns: True
      - run: board.has_been_used((7, 2))
        returns: False
      - run: board.has_been_used((6, 4))
        returns: False

  - name: every square of a sunk ship is used
    rule: sunk
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Galleon", [(0, 0), (1, 0), (1, 1)]), (3, 4))
      - try: board.print()
      - board.attempt_move((4, 5))
      - board.attempt_move((3, 4))
      - board.attempt_move((4, 4))
      - run: board.has_been_used((4, 5))
        returns: True
      - run: board.has_been_used((3, 4))
        returns: True
      - run: board.has_been_used((4, 4))
        returns: True
      - run: board.has_been_used((3, 5))
        returns: False

  - name: two ships, one of them hit
    rule: shots
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Junk", [(0, 0), (1, 0)]), (1, 4))
      - board.add_ship(Ship("Yawl", [(0, 0), (1, 0)]), (3, 4))
      - try: board.print()
      - run: board.has_been_used((2, 4))
        returns: False
      - board.attempt_move((2, 4))
      - run: board.has_been_used((2, 4))
        returns: True
      - run: board.has_been_used((3, 4))
        returns: False

  - name: the right edge of a board of size 7
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 2))
      - try: board.print()
      - run: board.has_been_used((6, 0))
        returns: False
      - run: board.has_been_used((7, 0))
        raises: AssertionError

  - name: the top edge of a board of size 6
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 2))
      - try: board.print()
      - run: board.has_been_used((4, 5))
        returns: False
      - run: board.has_been_used((4, 6))
        raises: AssertionError

  - name: the left edge of a board of size 8
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(8)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 2))
      - try: board.print()
      - run: board.has_been_used((0, 5))
        returns: False
      - run: board.has_been_used((-2, 5))
        raises: AssertionError

  - name: the bottom edge of a board of size 9
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(9)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 2))
      - try: board.print()
      - run: board.has_been_used((7, 0))
        returns: False
      - run: board.has_been_used((7, -4))
        raises: AssertionError
