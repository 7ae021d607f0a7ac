# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: add-ship
hidden: true
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: a bent ship lands on its squares
    rule: squares
    steps:
      - board = Board(8)
      - board.add_ship(Ship("Frigate", [(0, 0), (0, -1), (-1, -1), (1, 0)]), (5, 2))
      - try: board.print()
      - either:
          - - run: board.attempt_move((5, 1))
              returns-matching: hit|sunk
            - run: board.attempt_move((4, 1))
              returns-matching: hit|sunk
            - run: board.attempt_move((6, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((4, 2))
              returns-matching: miss
          - - run: board.print()
              prints-containing: |
                7 | . . . . . . . . |
                6 | . . . . . . . . |
                5 | . . . . . . . . |
                4 | . . . . . . . . |
                3 | . . . . . . . . |
                2 | . . . . . F F . |
                1 | . . . . F F . . |
                0 | . . . . . . . . |

  - name: ships fit into opposite corners
    rule: squares
    steps:
      - board = Board(6)
      - run: board.add_ship(Ship("Junk", [(0, 0), (0, 1)]), (5, 0))
        raises: nothing
      - run: board.add_ship(Ship("Galleon", [(0, 0), (0, -1), (1, -1)]), (0, 5))
        raises: nothing
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 4))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                5 | G . . . . . |
                4 | G G . . . . |
                3 | . . . . . . |
                2 | . . . . . . |
                1 | . . . . . J |
                0 | . . . . . J |

  - name: the right edge of a board of size 7
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(7)
      - run: board.add_ship(Ship("Frigate", [(0, 0), (1, 0), (2, 0)]), (4, 1))
        raises: nothing
      - run: board.add_ship(Ship("Galleon", [(0, 0), (1, 0), (2, 0)]), (5, 4))
        raises: AssertionError

  - name: the top edge of a board of size 6
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(6)
      - run: board.add_ship(Ship("Frigate", [(0, 0), (0, 1), (0, 2)]), (1, 3))
        raises: nothing
      - run: board.add_ship(Ship("Galleon", [(0, 0), (0, 1), (0, 2)]), (4, 4))
        raises: AssertionError

  - name: the left edge of a board of size 8
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(8)
      - run: board.add_ship(Ship("Frigate", [(0, 0), (-1, 0), (-2, 0)]), (2, 6))
        raises: nothing
      - run: board.add_ship(Ship("Galleon", [(0, 0), (-1, 0), (-2, 0)]), (0, 3))
        raises: AssertionError

  - name: the bottom edge of a board of size 5
    rule: on-board
    weight: 0.5
    steps:
      - board = Board(5)
      - run: board.add_ship(Ship("Frigate", [(0, 0), (0, 1), (0, 2)]), (1, 0))
        raises: nothing
      - run: board.add_ship(Ship("Galleon", [(0, 0), (0, 1), (0, 2)]), (3, -2))
        raises: AssertionError

  - name: two bent ships may not share a square
    rule: overlap
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Frigate", [(0, 0), (0, 1), (1, 1), (1, 2)]), (2, 2))
      - run: board.add_ship(Ship("Junk", [(0, 0), (1, 0)]), (3, 2))
        raises: nothing
      - run: board.add_ship(Ship("Galleon", [(0, 0), (1, 0), (0, 1), (-1, 0)]), (4, 4))
        raises: AssertionError

  - name: the first of three ships may not be overlapped
    rule: overlap
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Frigate", [(0, 0), (0, 1), (0, 2)]), (5, 1))
      - board.add_ship(Ship("Ketch", [(0, 0)]), (0, 0))
      - run: board.add_ship(Ship("Junk", [(0, 0), (1, 0)]), (3, 1))
        raises: nothing
      - run: board.add_ship(Ship("Galleon", [(0, 0), (1, 0), (2, 0)]), (3, 3))
        raises: AssertionError
