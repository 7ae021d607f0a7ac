# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: attempt-move
hidden: true
cases:
  - name: the wording of all three results
    rule: wording
    weight: 2
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Man of War", [(0, 0), (0, 1)]), (5, 3))
      - try: board.print()
      - run: board.attempt_move((3, 5))
        returns: Miss
      - run: board.attempt_move((5, 4))
        returns: Hit
      - run: board.attempt_move((5, 3))
        returns: Sunk (Man of War)

  - name: a bent ship hit out of order
    rule: result
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Frigate", [(0, 0), (0, 1), (1, 1), (1, 2)]), (3, 1))
      - try: board.print()
      - run: board.attempt_move((4, 3))
        returns-matching: hit
      - run: board.attempt_move((3, 1))
        returns-matching: hit
      - run: board.attempt_move((4, 1))
        returns-matching: miss
      - run: board.attempt_move((4, 2))
        returns-matching: hit
      - run: board.attempt_move((3, 2))
        returns-matching: sunk

  - name: three ships in a row
    rule: result
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Junk", [(0, 0), (1, 0)]), (1, 4))
      - board.add_ship(Ship("Ketch", [(0, 0)]), (3, 4))
      - board.add_ship(Ship("Yawl", [(0, 0), (1, 0)]), (4, 4))
      - try: board.print()
      - run: board.attempt_move((4, 4))
        returns-matching: hit
      - run: board.attempt_move((2, 4))
        returns-matching: hit
      - run: board.attempt_move((3, 4))
        returns-matching: Ketch
      - run: board.attempt_move((1, 4))
        returns-matching: Junk

  - name: two ships of one name, side by side
    rule: same-letter
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Galleon", [(0, 0), (0, 1)]), (2, 1))
      - board.add_ship(Ship("Galleon", [(0, 0), (0, 1)]), (3, 1))
      - try: board.print()
      - run: board.attempt_move((3, 2))
        returns-matching: hit
      - run: board.attempt_move((2, 1))
        returns-matching: hit
      - run: board.attempt_move((3, 1))
        returns-matching: sunk

  - name: an old miss may not be repeated
    rule: repeat
    steps:
      - board = Board(9)
      - board.add_ship(Ship("Junk", [(0, 0), (1, 0)]), (4, 4))
      - try: board.print()
      - run: board.attempt_move((7, 2))
        returns-matching: miss
      - run: board.attempt_move((5, 4))
        returns-matching: hit|sunk
      - run: board.attempt_move((7, 2))
        raises: AssertionError

  - name: an old hit may not be repeated
    rule: repeat
    steps:
      - board = Board(8)
      - board.add_ship(Ship("Frigate", [(0, 0), (0, 1), (0, 2)]), (1, 2))
      - try: board.print()
      - run: board.attempt_move((1, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((6, 5))
        returns-matching: miss
      - run: board.attempt_move((1, 3))
        raises: AssertionError

  - name: a sunk ship may not be shot again
    rule: repeat
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (3, 1))
      - try: board.print()
      - run: board.attempt_move((3, 1))
        returns-matching: hit|sunk
      - run: board.attempt_move((1, 3))
        returns-matching: miss
      - run: board.attempt_move((3, 1))
        raises: AssertionError

  - name: the right edge of a board of size 7
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 2))
      - try: board.print()
      - run: board.attempt_move((6, 0))
        returns-matching: miss
      - run: board.attempt_move((7, 0))
        raises: AssertionError

  - name: the top edge of a board of size 6
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 2))
      - try: board.print()
      - run: board.attempt_move((4, 5))
        returns-matching: miss
      - run: board.attempt_move((4, 6))
        raises: AssertionError

  - name: the left edge of a board of size 8
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(8)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 2))
      - try: board.print()
      - run: board.attempt_move((0, 5))
        returns-matching: miss
      - run: board.attempt_move((-2, 5))
        raises: AssertionError

  - name: the bottom edge of a board of size 9
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(9)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 2))
      - try: board.print()
      - run: board.attempt_move((7, 0))
        returns-matching: miss
      - run: board.attempt_move((7, -4))
        raises: AssertionError
