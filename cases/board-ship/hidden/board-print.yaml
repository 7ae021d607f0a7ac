# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: board-print
hidden: true
cases:
  - name: an empty board of size 2
    rule: frame
    whitespace: all
    steps:
      - board = Board(2)
      - run: board.print()
        prints: |2
            +-----+
          1 | . . |
          0 | . . |
            +-----+
              0 1

  - name: a ship on a board of size 7
    rule: spacing
    whitespace: trailing
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Frigate", [(0, 0), (0, 1), (1, 1), (1, 2)]), (4, 1))
      - run: board.print()
        prints: |2
            +---------------+
          6 | . . . . . . . |
          5 | . . . . . . . |
          4 | . . . . . . . |
          3 | . . . . . F . |
          2 | . . . . F F . |
          1 | . . . . F . . |
          0 | . . . . . . . |
            +---------------+
              0 1 2 3 4 5 6

  - name: three ships apart
    rule: ships
    whitespace: all
    ignoring: "[^.*A-Za-z]"
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Galleon", [(0, 0), (0, 1), (0, 2), (0, 3)]), (1, 2))
      - board.add_ship(Ship("Junk", [(0, 0), (1, 0)]), (4, 1))
      - board.add_ship(Ship("Ketch", [(0, 0)]), (5, 5))
      - run: board.print()
        prints-containing: |
          6 | . . . . . . . |
          5 | . G . . . K . |
          4 | . G . . . . . |
          3 | . G . . . . . |
          2 | . G . . . . . |
          1 | . . . . J J . |
          0 | . . . . . . . |

  - name: misses and hits
    rule: hit
    whitespace: all
    ignoring: "[^.*A-Za-z]"
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Frigate", [(0, 0), (1, 0), (0, 1), (-1, 0)]), (3, 3))
      - try: board.print()
      - board.attempt_move((3, 4))
      - board.attempt_move((1, 1))
      - board.attempt_move((2, 3))
      - board.attempt_move((4, 2))
      - run: board.print()
        prints-containing: |
          5 | . . . . . . |
          4 | . . . * . . |
          3 | . . * F F . |
          2 | . . . . o . |
          1 | . o . . . . |
          0 | . . . . . . |

  - name: one ship sunk and one hit
    rule: sunk
    whitespace: all
    ignoring: "[^.*A-Za-z]"
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Galleon", [(0, 0), (1, 0), (0, 1), (0, 2)]), (1, 2))
      - board.add_ship(Ship("Junk", [(0, 0), (0, 1)]), (2, 3))
      - try: board.print()
      - board.attempt_move((2, 4))
      - board.attempt_move((1, 2))
      - board.attempt_move((2, 3))
      - run: board.print()
        prints-containing: |
          5 | . . . . . . |
          4 | . G X . . . |
          3 | . G X . . . |
          2 | . * G . . . |
          1 | . . . . . . |
          0 | . . . . . . |
