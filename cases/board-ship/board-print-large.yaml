# yaml-language-server: $schema=../../schemas/case-file.schema.json
# No other section uses a size above 9: the handout promises nearly full marks to a solution that stops there.
section: board-print-large
whitespace: all
cases:
  - name: size 10 has no row of tens digits
    rule: frame
    hint: The highest x on a board of size 10 is 9, so its x axis is one row.
    steps:
      - board = Board(10)
      - run: board.print()
        prints: |2
            +---------------------+
          9 | . . . . . . . . . . |
          8 | . . . . . . . . . . |
          7 | . . . . . . . . . . |
          6 | . . . . . . . . . . |
          5 | . . . . . . . . . . |
          4 | . . . . . . . . . . |
          3 | . . . . . . . . . . |
          2 | . . . . . . . . . . |
          1 | . . . . . . . . . . |
          0 | . . . . . . . . . . |
            +---------------------+
              0 1 2 3 4 5 6 7 8 9

  - name: size 11 has a row of tens digits
    rule: frame
    hint: From size 11 up, the tens digits go on a row above the units, blank for x below 10.
    steps:
      - board = Board(11)
      - run: board.print()
        prints: |2
             +-----------------------+
          10 | . . . . . . . . . . . |
           9 | . . . . . . . . . . . |
           8 | . . . . . . . . . . . |
           7 | . . . . . . . . . . . |
           6 | . . . . . . . . . . . |
           5 | . . . . . . . . . . . |
           4 | . . . . . . . . . . . |
           3 | . . . . . . . . . . . |
           2 | . . . . . . . . . . . |
           1 | . . . . . . . . . . . |
           0 | . . . . . . . . . . . |
             +-----------------------+
                                   1
               0 1 2 3 4 5 6 7 8 9 0

  - name: the tens digit changes at 20
    rule: frame
    hint: The tens digit of x is x // 10, and its units digit is x % 10.
    steps:
      - board = Board(21)
      - run: board.print()
        prints: |2
             +-------------------------------------------+
          20 | . . . . . . . . . . . . . . . . . . . . . |
          19 | . . . . . . . . . . . . . . . . . . . . . |
          18 | . . . . . . . . . . . . . . . . . . . . . |
          17 | . . . . . . . . . . . . . . . . . . . . . |
          16 | . . . . . . . . . . . . . . . . . . . . . |
          15 | . . . . . . . . . . . . . . . . . . . . . |
          14 | . . . . . . . . . . . . . . . . . . . . . |
          13 | . . . . . . . . . . . . . . . . . . . . . |
          12 | . . . . . . . . . . . . . . . . . . . . . |
          11 | . . . . . . . . . . . . . . . . . . . . . |
          10 | . . . . . . . . . . . . . . . . . . . . . |
           9 | . . . . . . . . . . . . . . . . . . . . . |
           8 | . . . . . . . . . . . . . . . . . . . . . |
           7 | . . . . . . . . . . . . . . . . . . . . . |
           6 | . . . . . . . . . . . . . . . . . . . . . |
           5 | . . . . . . . . . . . . . . . . . . . . . |
           4 | . . . . . . . . . . . . . . . . . . . . . |
           3 | . . . . . . . . . . . . . . . . . . . . . |
           2 | . . . . . . . . . . . . . . . . . . . . . |
           1 | . . . . . . . . . . . . . . . . . . . . . |
           0 | . . . . . . . . . . . . . . . . . . . . . |
             +-------------------------------------------+
                                   1 1 1 1 1 1 1 1 1 1 2
               0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 0

---
# Only the symbols are read: a wrong frame keeps these points.
section: board-print-large
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: a large board still has y = 0 at the bottom
    rule: symbols
    hint: Print the rows from the highest y down, as on a small board.
    steps:
      - board = Board(12)
      - board.add_ship(Ship("L Boot", [(0, 0), (1, 0), (0, 1), (0, 2)]), (9, 8))
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - run: board.print()
        prints-containing: |2
          11 | . . . . . . . . . . . . |
          10 | . . . . . . . . . L . . |
           9 | . . . . . . . . . L . . |
           8 | . . . . . . . . . L L . |
           7 | . . . . . . . . . . . . |
           6 | . . . . . . . . . . . . |
           5 | . . . . . . . . . . . . |
           4 | . . . . . . . . . . . . |
           3 | . . . . . . . . . . . . |
           2 | . . . . . . . . . . . . |
           1 | . D D . . . . . . . . . |
           0 | . . . . . . . . . . . . |

  - name: a row of size 10 has ten squares
    rule: symbols
    hint: Each row has one square for each x from 0 to size - 1.
    steps:
      - board = Board(10)
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (6, 4))
      - run: board.print()
        prints-containing: |
          9 | . . . . . . . . . . |
          8 | . . . . . . . . . . |
          7 | . . . . . . . . . . |
          6 | . . . . . . . . . . |
          5 | . . . . . . . . . . |
          4 | . . . . . . C C C . |
          3 | . . . . . . . . . . |
          2 | . . . . . . . . . . |
          1 | . . . . . . . . . . |
          0 | . . . . . . . . . . |

  - name: a ship shows beyond x = 9
    rule: symbols
    hint: A square is one character wide, even where its x has two digits.
    steps:
      - board = Board(13)
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (9, 10))
      - run: board.print()
        prints-containing: |2
          12 | . . . . . . . . . . . . . |
          11 | . . . . . . . . . . . . . |
          10 | . . . . . . . . . C C C . |
           9 | . . . . . . . . . . . . . |
           8 | . . . . . . . . . . . . . |
           7 | . . . . . . . . . . . . . |
           6 | . . . . . . . . . . . . . |
           5 | . . . . . . . . . . . . . |
           4 | . . . . . . . . . . . . . |
           3 | . . . . . . . . . . . . . |
           2 | . . . . . . . . . . . . . |
           1 | . . . . . . . . . . . . . |
           0 | . . . . . . . . . . . . . |

  - name: shots show on a large board
    rule: symbols
    hint: Large boards use the same o, * and X as small ones.
    steps:
      - board = Board(15)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (9, 11))
      - board.add_ship(Ship("Raft", [(0, 0)]), (12, 11))
      - try: board.print()
      - board.attempt_move((11, 1)) # the same digits as the next, for code that joins x and y into one key
      - board.attempt_move((1, 11))
      - board.attempt_move((10, 11))
      - board.attempt_move((12, 11))
      - run: board.print()
        prints-containing: |2
          14 | . . . . . . . . . . . . . . . |
          13 | . . . . . . . . . . . . . . . |
          12 | . . . . . . . . . . . . . . . |
          11 | . o . . . . . . . D * . X . . |
          10 | . . . . . . . . . . . . . . . |
           9 | . . . . . . . . . . . . . . . |
           8 | . . . . . . . . . . . . . . . |
           7 | . . . . . . . . . . . . . . . |
           6 | . . . . . . . . . . . . . . . |
           5 | . . . . . . . . . . . . . . . |
           4 | . . . . . . . . . . . . . . . |
           3 | . . . . . . . . . . . . . . . |
           2 | . . . . . . . . . . . . . . . |
           1 | . . . . . . . . . . . o . . . |
           0 | . . . . . . . . . . . . . . . |

---
# The spacing.
section: board-print-large
whitespace: trailing
cases:
  - name: size 10 keeps the narrow margin
    rule: spacing
    hint: >-
      The highest number on a board of size 10 is 9, so it is drawn like the smaller boards. The margin
      depends on size - 1, not on the size.
    weight: 2
    steps:
      - board = Board(10)
      - run: board.print()
        prints: |2
            +---------------------+
          9 | . . . . . . . . . . |
          8 | . . . . . . . . . . |
          7 | . . . . . . . . . . |
          6 | . . . . . . . . . . |
          5 | . . . . . . . . . . |
          4 | . . . . . . . . . . |
          3 | . . . . . . . . . . |
          2 | . . . . . . . . . . |
          1 | . . . . . . . . . . |
          0 | . . . . . . . . . . |
            +---------------------+
              0 1 2 3 4 5 6 7 8 9

  - name: size 11 has a wider margin
    rule: spacing
    hint: >-
      From size 11 up, row numbers are right-aligned to two characters, and each digit of the x axis stands
      under its column.
    steps:
      - board = Board(11)
      - run: board.print()
        prints: |2
             +-----------------------+
          10 | . . . . . . . . . . . |
           9 | . . . . . . . . . . . |
           8 | . . . . . . . . . . . |
           7 | . . . . . . . . . . . |
           6 | . . . . . . . . . . . |
           5 | . . . . . . . . . . . |
           4 | . . . . . . . . . . . |
           3 | . . . . . . . . . . . |
           2 | . . . . . . . . . . . |
           1 | . . . . . . . . . . . |
           0 | . . . . . . . . . . . |
             +-----------------------+
                                   1
               0 1 2 3 4 5 6 7 8 9 0

---
# The one case here that follows the assignment's whitespace policy.
section: board-print-large
ignoring: ' +(?=\S)'
cases:
  - name: no line of a large board ends in a space
    rule: line-ends
    hint: Neither the row of tens digits nor the row of units digits has a space after its last digit.
    weight: 0.5
    steps:
      - board = Board(11)
      - run: board.print()
        prints: |2
             +-----------------------+
          10 | . . . . . . . . . . . |
           9 | . . . . . . . . . . . |
           8 | . . . . . . . . . . . |
           7 | . . . . . . . . . . . |
           6 | . . . . . . . . . . . |
           5 | . . . . . . . . . . . |
           4 | . . . . . . . . . . . |
           3 | . . . . . . . . . . . |
           2 | . . . . . . . . . . . |
           1 | . . . . . . . . . . . |
           0 | . . . . . . . . . . . |
             +-----------------------+
                                   1
               0 1 2 3 4 5 6 7 8 9 0
