# yaml-language-server: $schema=../../schemas/case-file.schema.json
# A ship is seen by shooting at it or else by printing the board, so neither method decides this section.
section: add-ship
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: a ship covers its position and the squares of its shape
    rule: squares
    hint: >-
      Add the position to each offset in the shape: this ship covers (2, 1) and (3, 1). rotate may never be
      called, so set up the shape in Ship.__init__.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 1))
      - try: board.print()
      - either:
          - - run: board.attempt_move((2, 1))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 1))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . . . |
                2 | . . . . . |
                1 | . . D D . |
                0 | . . . . . |

  - name: a positive y offset goes up the board
    rule: squares
    hint: >-
      The first number of a pair is x and the second is y: this ship covers (3, 1), (3, 2) and (3, 3). If an
      empty square seems taken, do not build the grid as [row] * size, which holds one list many times.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Cruiser", [(0, 0), (0, 1), (0, 2)]), (3, 1))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . C . |
                2 | . . . C . |
                1 | . . . C . |
                0 | . . . . . |

  - name: offsets may be negative
    rule: squares
    hint: An offset of (-1, 0) is the square to the left of the position, and (0, -1) is the one below it.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Corner", [(0, 0), (-1, 0), (0, -1)]), (3, 2))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 1))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . . . |
                2 | . . C C . |
                1 | . . . C . |
                0 | . . . . . |

  - name: a ship covers no other square
    rule: squares
    hint: Mark only the squares in the shape, not the whole rectangle around them.
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)]), (2, 2))
      - try: board.print()
      - either:
          - - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((1, 3))
              returns-matching: miss
            - run: board.attempt_move((3, 3))
              returns-matching: miss
            - run: board.attempt_move((2, 1))
              returns-matching: miss
            - run: board.attempt_move((4, 2))
              returns-matching: miss
          - - run: board.print()
              prints-containing: |
                5 | . . . . . . |
                4 | . . . . . . |
                3 | . . T . . . |
                2 | . T T T . . |
                1 | . . . . . . |
                0 | . . . . . . |

  - name: a shape need not include (0, 0)
    rule: squares
    hint: >-
      The position is only where the offsets are measured from. Without (0, 0) in the shape, it stays water.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(1, 2), (2, 2)]), (1, 1))
      - try: board.print()
      - either:
          - - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((1, 1))
              returns-matching: miss
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . D D . |
                2 | . . . . . |
                1 | . . . . . |
                0 | . . . . . |

  - name: a ship of nine parts can fill the board
    rule: squares
    hint: "Squares on the edge are on the board: x and y may be 0, and may be size - 1."
    steps:
      - board = Board(3)
      - run: board.add_ship(Ship("Island", [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)]), (0, 0))
        raises: nothing
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 1))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                2 | I I I |
                1 | I I I |
                0 | I I I |

  - name: adding a ship keeps the earlier ones
    rule: squares
    hint: A board holds many ships. Add to what it already has, and do not replace it.
    steps:
      - board = Board(6)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (1, 4))
      - board.add_ship(Ship("Cruiser", [(0, 0), (0, 1), (0, 2)]), (4, 1))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 4))
              returns-matching: hit|sunk
            - board.attempt_move((2, 4))
            - run: ship.is_sunk()
              returns: True
          - - run: board.print()
              prints-containing: |
                5 | . . . . . . |
                4 | . D D . . . |
                3 | . . . . C . |
                2 | . . . . C . |
                1 | . . . . C . |
                0 | . . . . . . |

  - name: two ships may have the same name
    rule: same-name
    hint: Names and first letters are not unique, so they cannot tell your ships apart. Keep the Ship objects.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - run: board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 3))
        raises: nothing
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 1))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . D D . |
                2 | . . . . . |
                1 | . D D . . |
                0 | . . . . . |

  # Easy to miss in the handout, so these are light and no other case depends on them.
  - name: the position may be off the board if every part is on it
    rule: position
    hint: >-
      Check the squares that the ship covers, and not the position itself. This ship covers (1, 1) and (2, 1).
    weight: 0.5
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Destroyer", [(2, 2), (3, 2)]), (-1, -1))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 1))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                3 | . . . . |
                2 | . . . . |
                1 | . D D . |
                0 | . . . . |

  - name: the position may lie past the top right corner
    rule: position
    hint: >-
      Check the squares that the ship covers, and not the position itself. This ship covers (2, 2) and (1, 2).
    weight: 0.5
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Destroyer", [(-2, -2), (-3, -2)]), (4, 4))
      - try: board.print()
      - either:
          - - run: board.attempt_move((2, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                3 | . . . . |
                2 | . D D . |
                1 | . . . . |
                0 | . . . . |

  - name: a ship may be added after the board has been printed
    rule: after-print
    hint: Board.print should only show the board, and leave it ready for more ships.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - try: board.print()
      - run: board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 3))
        raises: nothing
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . D D . |
                2 | . . . . . |
                1 | . R . . . |
                0 | . . . . . |

---
# Each side of each axis has its own cases. Wherever a bad index could wrap around to, that square is free,
# so the overlap assert cannot pass a case by luck.
section: add-ship
cases:
  - name: a ship may not stick out on the right
    rule: on-board
    hint: >-
      The second ship would cover (4, 2), but x must be less than the size. Assert it before you use it as an
      index, or you get an IndexError instead.
    steps:
      - board = Board(4)
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (1, 0)]), (2, 0))
        raises: nothing
      - run: board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (3, 2))
        raises: AssertionError

  - name: a ship may not stick out at the top
    rule: on-board
    hint: >-
      The second ship would cover (2, 4), but y must be less than the size. Assert it before you use it as an
      index, or you get an IndexError instead.
    steps:
      - board = Board(4)
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (0, 1)]), (0, 2))
        raises: nothing
      - run: board.add_ship(Ship("Scout", [(0, 0), (0, 1)]), (2, 3))
        raises: AssertionError

  - name: a ship may not stick out on the left
    rule: on-board
    hint: >-
      The second ship would cover (-1, 2). Python accepts -1 as a list index, so you must assert that x is at
      least 0 for every part.
    steps:
      - board = Board(4)
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (-1, 0)]), (1, 0))
        raises: nothing
      - run: board.add_ship(Ship("Scout", [(0, 0), (-1, 0)]), (0, 2))
        raises: AssertionError

  - name: a ship may not stick out at the bottom
    rule: on-board
    hint: >-
      The second ship would cover (2, -1). Python accepts -1 as a list index, so you must assert that y is at
      least 0 for every part.
    steps:
      - board = Board(4)
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (0, -1)]), (0, 1))
        raises: nothing
      - run: board.add_ship(Ship("Scout", [(0, 0), (0, -1)]), (2, 0))
        raises: AssertionError

  - name: the first part may not be off the board
    rule: on-board
    hint: Check every part of the ship. Here only the first one is off the board, at (-1, 2).
    weight: 0.5
    steps:
      - board = Board(4)
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (1, 0)]), (0, 0))
        raises: nothing
      - run: board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (-1, 2))
        raises: AssertionError

  - name: a middle part may not be off the board
    rule: on-board
    hint: >-
      Checking the two ends is not enough for a bent ship. Here only the third part is off the board, at (3,
      5).
    weight: 0.5
    steps:
      - board = Board(5)
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (1, 0), (0, 1), (-1, 0)]), (1, 1))
        raises: nothing
      - run: board.add_ship(Ship("Scout", [(0, 0), (1, 0), (0, 1), (-1, 0)]), (3, 4))
        raises: AssertionError

  - name: a ship may not lie far beyond the board
    rule: on-board
    hint: Every x from the size upward is off the board, not only the size itself.
    weight: 0.5
    steps:
      - board = Board(5)
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (1, 0)]), (0, 0))
        raises: nothing
      - run: board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (7, 2))
        raises: AssertionError

  - name: a ship may not lie far below the board
    rule: on-board
    hint: Every negative y is off the board, not only -1.
    weight: 0.5
    steps:
      - board = Board(4)
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (1, 0)]), (0, 0))
        raises: nothing
      - run: board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (1, -3))
        raises: AssertionError

---
# Overlaps, each beside a near miss that is allowed.
section: add-ship
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: two ships may not be in the same place
    rule: overlap
    hint: Before you place a ship, assert that none of its squares has a ship on it.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - run: board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (1, 3))
        raises: nothing
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (1, 0)]), (1, 1))
        raises: AssertionError

  - name: a ship may not start on the end of another
    rule: overlap
    hint: Compare with every square of the ships on the board, not only with their positions. (2, 0) is taken.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (0, 0))
      - run: board.add_ship(Ship("Scout", [(0, 0), (0, 1)]), (4, 0))
        raises: nothing
      - run: board.add_ship(Ship("Destroyer", [(0, 0), (0, 1)]), (2, 0))
        raises: AssertionError

  - name: a ship may not end on another
    rule: overlap
    hint: Check every part of the new ship, not only its position. Its last part would land on (2, 2).
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (2, 2))
      - run: board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (0, 4))
        raises: nothing
      - run: board.add_ship(Ship("Cruiser", [(0, 0), (0, 1), (0, 2)]), (2, 0))
        raises: AssertionError

  - name: two ships may not cross
    rule: overlap
    hint: These two share only their middle square, (1, 2).
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (0, 2))
      - run: board.add_ship(Ship("Patrol Boat", [(0, 0), (0, 1), (0, 2)]), (4, 1))
        raises: nothing
      - run: board.add_ship(Ship("Submarine", [(0, 0), (0, 1), (0, 2)]), (1, 1))
        raises: AssertionError

  - name: a ship may not overlap any earlier ship
    rule: overlap
    hint: Check against all the ships on the board, not only the last one added.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (0, 0))
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (0, 2))
      - run: board.add_ship(Ship("Raft", [(0, 0)]), (3, 3))
        raises: nothing
      - run: board.add_ship(Ship("Buoy", [(0, 0)]), (1, 0))
        raises: AssertionError

  - name: a ship may not overlap the second ship either
    rule: overlap
    hint: Look at every ship on the board before you decide. A return inside that loop ends it at the first.
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (1, 3))
      - run: board.add_ship(Ship("Raft", [(0, 0)]), (4, 4))
        raises: nothing
      - run: board.add_ship(Ship("Buoy", [(0, 0)]), (2, 3))
        raises: AssertionError

  - name: two ships of one name may not overlap
    rule: overlap
    hint: A square is taken whichever ship is on it, even one with the same name and letter.
    weight: 0.5
    steps:
      - board = Board(5)
      - run: board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 2))
        raises: nothing
      - run: board.add_ship(Ship("Destroyer", [(0, 0), (0, 1)]), (2, 2))
        raises: AssertionError

  # It carries most of the rule, since it fails every check that is only partly done: any such check breaks a game.
  - name: every part is checked against every ship
    rule: overlap
    hint: >-
      Check each part of the new ship against all the ships on the board, whatever their names. Here the
      middle of the new ship would lie on the middle of the second, at (3, 3).
    weight: 18
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (2, 3))
      - run: board.add_ship(Ship("Buoy", [(0, 0)]), (5, 5))
        raises: nothing
      - run: board.add_ship(Ship("Cruiser", [(0, 0), (0, 1), (0, 2)]), (3, 2))
        raises: AssertionError

  - name: a ship of one part fits a board of size 1
    rule: overlap
    hint: The only square of this board is (0, 0). The second ship has nowhere to go.
    weight: 0.5
    steps:
      - board = Board(1)
      - run: board.add_ship(Ship("Raft", [(0, 0)]), (0, 0))
        raises: nothing
      - run: board.add_ship(Ship("Buoy", [(0, 0)]), (0, 0))
        raises: AssertionError

  - name: ships may touch
    rule: squares
    hint: Ships overlap only if they share a square. One may sit right beside another, or in its bend.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("L Boot", [(0, 0), (1, 0), (0, 1), (0, 2)]), (1, 1))
      - run: board.add_ship(Ship("Square", [(0, 0), (1, 0), (0, 1), (1, 1)]), (2, 2))
        raises: nothing
      - run: board.add_ship(Ship("Raft", [(0, 0)]), (3, 1))
        raises: nothing
      - try: board.print()
      - either:
          - - run: board.attempt_move((2, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . L S S . |
                2 | . L S S . |
                1 | . L L R . |
                0 | . . . . . |
