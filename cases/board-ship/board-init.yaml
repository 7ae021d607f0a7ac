# yaml-language-server: $schema=../../schemas/case-file.schema.json
# What the constructor checks, and the state that it sets up. A board's frame is ignored.
section: board-init
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: size 1 is allowed, and size 0 is not
    rule: size
    hint: Assert that the size is positive. 0 is not positive, but 1 is.
    weight: 2
    steps:
      - run: Board(1)
        raises: nothing
      - run: Board(0)
        raises: AssertionError

  - name: a negative size is not allowed
    rule: size
    hint: Use an assert statement, so that a bad size raises AssertionError.
    steps:
      - run: Board(3)
        raises: nothing
      - run: Board(-3)
        raises: AssertionError

  - name: a new board has not been shot at
    rule: empty
    hint: Every square starts unused, until attempt_move is called on it.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.has_been_used((1, 2))
        returns: False
      - run: board.has_been_used((2, 1))
        returns: False
      - board.attempt_move((2, 2))
      - run: board.has_been_used((2, 2))
        returns: True

  - name: each square is separate from the others
    rule: empty
    hint: >-
      Build each row of a grid afresh, in a loop. [row] * size holds one list many times, so a ship or a shot
      in one row appears in all of them.
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.attempt_move((1, 3))
        returns-matching: miss
      - run: board.has_been_used((1, 2))
        returns: False
      - run: board.has_been_used((2, 3))
        returns: False
      - run: board.attempt_move((4, 1))
        returns-matching: miss
      - run: board.attempt_move((1, 1))
        returns-matching: hit|sunk
      # A grid that only add_ship and print read shows its shared rows as an overlap.
      - other = Board(6)
      - run: other.add_ship(Ship("Corner", [(0, 0), (1, 0), (0, 1)]), (3, 3))
        raises: nothing

  - name: the board is as wide and as tall as its size
    rule: empty
    hint: A board of size 7 has 7 columns and 7 rows, each numbered from 0 to 6.
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Raft", [(0, 0)]), (6, 6))
      - try: board.print()
      - either:
          - - run: board.attempt_move((6, 6))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . R |
                5 | . . . . . . . |
                4 | . . . . . . . |
                3 | . . . . . . . |
                2 | . . . . . . . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: two boards keep their own ships
    rule: own-state
    hint: >-
      Create your lists and dictionaries inside __init__, on self. One made in the class body, or as a global
      or a default argument, is shared by every board.
    steps:
      - mine = Board(3)
      - yours = Board(5)
      - mine.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - yours.add_ship(Ship("Buoy", [(0, 0)]), (3, 2))
      - try: mine.print()
      - try: yours.print()
      - either:
          - - run: yours.attempt_move((1, 1))
              returns-matching: miss
            - run: yours.attempt_move((3, 2))
              returns-matching: hit|sunk
          - - run: yours.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . . . |
                2 | . . . B . |
                1 | . . . . . |
                0 | . . . . . |

  - name: two boards keep their own shots
    rule: own-state
    hint: Each board needs its own record of shots, created in __init__.
    steps:
      - mine = Board(5)
      - yours = Board(5)
      - mine.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - yours.add_ship(Ship("Buoy", [(0, 0)]), (3, 3))
      - try: mine.print()
      - try: yours.print()
      - mine.attempt_move((2, 3))
      - run: yours.has_been_used((2, 3))
        returns: False
      - run: mine.has_been_used((2, 3))
        returns: True

  - name: two boards keep their own sizes
    rule: own-state
    hint: Store the size on self, so that making a second board does not change the first.
    steps:
      - big = Board(5)
      - small = Board(2)
      - big.add_ship(Ship("Raft", [(0, 0)]), (3, 3))
      - try: big.print()
      - either:
          - - run: big.attempt_move((3, 3))
              returns-matching: hit|sunk
          - - run: big.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . R . |
                2 | . . . . . |
                1 | . . . . . |
                0 | . . . . . |
