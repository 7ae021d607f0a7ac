# yaml-language-server: $schema=../../schemas/case-file.schema.json
# The frame, at sizes up to 9. Spacing is charged further down.
section: board-print
whitespace: all
cases:
  - name: an empty board of size 3
    rule: frame
    hint: Print the top border, the rows from the highest y down to 0, the bottom border, and the x axis.
    steps:
      - board = Board(3)
      - run: board.print()
        prints: |2
            +-------+
          2 | . . . |
          1 | . . . |
          0 | . . . |
            +-------+
              0 1 2

  - name: an empty board of size 1
    rule: frame
    hint: "Work everything out from the size: the border has 2 * size + 1 dashes."
    steps:
      - board = Board(1)
      - run: board.print()
        prints: |2
            +---+
          0 | . |
            +---+
              0

  - name: an empty board of size 4
    rule: frame
    hint: The x axis runs from 0 to size - 1.
    steps:
      - board = Board(4)
      - run: board.print()
        prints: |2
            +---------+
          3 | . . . . |
          2 | . . . . |
          1 | . . . . |
          0 | . . . . |
            +---------+
              0 1 2 3

  - name: an empty board of size 9
    rule: frame
    hint: Each row starts with its y, and stands between two bars.
    steps:
      - board = Board(9)
      - run: board.print()
        prints: |2
            +-------------------+
          8 | . . . . . . . . . |
          7 | . . . . . . . . . |
          6 | . . . . . . . . . |
          5 | . . . . . . . . . |
          4 | . . . . . . . . . |
          3 | . . . . . . . . . |
          2 | . . . . . . . . . |
          1 | . . . . . . . . . |
          0 | . . . . . . . . . |
            +-------------------+
              0 1 2 3 4 5 6 7 8

---
# What each square shows. Only the symbols are read, so a wrong frame is not charged again.
section: board-print
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: a ship shows the first letter of its name
    rule: ships
    hint: >-
      Each part that has not been hit shows the first letter of the name. Water shows a period. If the ship
      repeats across the board, do not build the grid as [row] * size, which holds one list many times.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - run: board.print()
        prints-containing: |
          3 | . . . . |
          2 | . . . . |
          1 | . D D . |
          0 | . . . . |

  - name: printing twice shows the same board
    rule: ships
    hint: >-
      Printing must not change the board. list.reverse() turns the list itself over, so that later shots land
      in the wrong row. Loop over the rows backward instead.
    weight: 0.5
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 1))
      - board.print()
      - run: board.print()
        prints-containing: |
          3 | . . . . |
          2 | . . . . |
          1 | . R . . |
          0 | . . . . |

  - name: a miss shows o
    rule: miss
    hint: A shot that landed in the water shows a lower-case letter o.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Raft", [(0, 0)]), (1, 3))
      - try: board.print()
      - board.attempt_move((3, 2))
      - board.attempt_move((2, 1))
      - run: board.print()
        prints-containing: |
          4 | . . . . . |
          3 | . R . . . |
          2 | . . . o . |
          1 | . . o . . |
          0 | . . . . . |

  - name: (0, 0) is at the bottom left
    rule: miss
    hint: y grows upward, so the first row that you print is the one with y = size - 1.
    steps:
      - board = Board(3)
      - board.add_ship(Ship("Raft", [(0, 0)]), (0, 0))
      - board.add_ship(Ship("Buoy", [(0, 0)]), (2, 2))
      - try: board.print()
      - board.attempt_move((2, 0))
      - board.attempt_move((0, 2))
      - run: board.print()
        prints-containing: |
          2 | o . B |
          1 | . . . |
          0 | R . o |

  - name: x goes across and y goes up
    rule: ships
    hint: >-
      In a position (x, y), x picks the column and y picks the row. y grows upward, so the first row that you
      print is the one with y = size - 1.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("L Boot", [(0, 0), (1, 0), (0, 1), (0, 2)]), (2, 1))
      - run: board.print()
        prints-containing: |
          4 | . . . . . |
          3 | . . L . . |
          2 | . . L . . |
          1 | . . L L . |
          0 | . . . . . |

  - name: each ship shows its own letter
    rule: ships
    hint: Take the letter from the name of the ship on that square.
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Aircraft Carrier", [(0, 0), (1, 0), (2, 0), (3, 0)]), (1, 4))
      - board.add_ship(Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)]), (2, 1))
      - board.add_ship(Ship("Submarine", [(0, 0), (0, 1), (0, 2)]), (4, 1))
      - run: board.print()
        prints-containing: |
          5 | . . . . . . |
          4 | . A A A A . |
          3 | . . . . S . |
          2 | . . T . S . |
          1 | . T T T S . |
          0 | . . . . . . |

  - name: a miss shows on a board with no ships
    rule: no-ships
    hint: Draw a miss whether or not the board has any ships.
    steps:
      - board = Board(4)
      - try: board.print()
      - board.attempt_move((1, 2))
      - run: board.print()
        prints-containing: |
          3 | . . . . |
          2 | . o . . |
          1 | . . . . |
          0 | . . . . |

  - name: a hit shows *
    rule: hit
    hint: Only the part that was hit changes to *. The other parts keep their letter.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (1, 2))
      - try: board.print()
      - board.attempt_move((1, 2))
      - run: board.print()
        prints-containing: |
          4 | . . . . . |
          3 | . . . . . |
          2 | . * C C . |
          1 | . . . . . |
          0 | . . . . . |

  - name: a ship with one part left still shows *
    rule: hit
    hint: Use X only once every part of the ship has been hit.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Cruiser", [(0, 0), (0, 1), (0, 2)]), (2, 1))
      - try: board.print()
      - board.attempt_move((2, 3))
      - board.attempt_move((2, 2))
      - run: board.print()
        prints-containing: |
          4 | . . . . . |
          3 | . . * . . |
          2 | . . * . . |
          1 | . . C . . |
          0 | . . . . . |

  - name: a sunk ship shows X on every part
    rule: sunk
    hint: When a ship sinks, its earlier hits change from * to a capital X too.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (1, 1))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((3, 1))
      - board.attempt_move((2, 1))
      - run: board.print()
        prints-containing: |
          4 | . . . . . |
          3 | . . . . . |
          2 | . . . . . |
          1 | . X X X . |
          0 | . . . . . |

  - name: sinking a ship leaves its neighbour as it was
    rule: sunk
    hint: Turn only the sunk ship's own squares to X, not every * on the board.
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (1, 1))
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (1, 2))
      - try: board.print()
      - board.attempt_move((2, 2))
      - board.attempt_move((1, 1))
      - board.attempt_move((2, 1))
      - run: board.print()
        prints-containing: |
          4 | . . . . . |
          3 | . . . . . |
          2 | . C * C . |
          1 | . X X . . |
          0 | . . . . . |

  - name: ships with the same first letter sink separately
    rule: same-letter
    hint: The letter on a square does not say which ship is there. Ask the Ship object whether it is sunk.
    weight: 0.5
    steps:
      - board = Board(5)
      - board.add_ship(Ship("Scout", [(0, 0), (1, 0)]), (1, 1))
      - board.add_ship(Ship("Submarine", [(0, 0), (1, 0), (2, 0)]), (1, 3))
      - try: board.print()
      - board.attempt_move((3, 3))
      - board.attempt_move((1, 1))
      - board.attempt_move((2, 1))
      - run: board.print()
        prints-containing: |
          4 | . . . . . |
          3 | . S S * . |
          2 | . . . . . |
          1 | . X X . . |
          0 | . . . . . |

  - name: each print shows the board as it is now
    rule: hit
    hint: Printing must not change the board, or reuse an old picture of it.
    steps:
      - board = Board(4)
      - board.add_ship(Ship("Destroyer", [(0, 0), (0, 1)]), (1, 1))
      - run: board.print()
        prints-containing: |
          3 | . . . . |
          2 | . D . . |
          1 | . D . . |
          0 | . . . . |
      - board.attempt_move((1, 1))
      - run: board.print()
        prints-containing: |
          3 | . . . . |
          2 | . D . . |
          1 | . * . . |
          0 | . . . . |
      - run: board.print()
        prints-containing: |
          3 | . . . . |
          2 | . D . . |
          1 | . * . . |
          0 | . . . . |

---
# The spacing, after the frame and the symbols, so that those are first reported with their own hints.
section: board-print
whitespace: trailing
cases:
  - name: the spacing of a board of size 4
    rule: spacing
    hint: Each square has one space on each side, and each digit of the x axis stands under its column.
    steps:
      - board = Board(4)
      - run: board.print()
        prints: |2
            +---------+
          3 | . . . . |
          2 | . . . . |
          1 | . . . . |
          0 | . . . . |
            +---------+
              0 1 2 3

  - name: the spacing of a board of size 1
    rule: spacing
    hint: Work out the spacing from the size.
    steps:
      - board = Board(1)
      - run: board.print()
        prints: |2
            +---+
          0 | . |
            +---+
              0

  - name: the spacing of a board of size 9
    rule: spacing
    hint: Up to size 9, every row number is one digit with no space before it.
    steps:
      - board = Board(9)
      - run: board.print()
        prints: |2
            +-------------------+
          8 | . . . . . . . . . |
          7 | . . . . . . . . . |
          6 | . . . . . . . . . |
          5 | . . . . . . . . . |
          4 | . . . . . . . . . |
          3 | . . . . . . . . . |
          2 | . . . . . . . . . |
          1 | . . . . . . . . . |
          0 | . . . . . . . . . |
            +-------------------+
              0 1 2 3 4 5 6 7 8

  - name: ships and shots keep the columns in line
    rule: spacing
    hint: Every square is one character, with one space on each side.
    steps:
      - board = Board(7)
      - board.add_ship(Ship("Cruiser", [(0, 0), (1, 0), (2, 0)]), (2, 4))
      - board.add_ship(Ship("Raft", [(0, 0)]), (5, 1))
      - try: board.print()
      - board.attempt_move((3, 4))
      - board.attempt_move((1, 2))
      - board.attempt_move((5, 1))
      - run: board.print()
        prints: |2
            +---------------+
          6 | . . . . . . . |
          5 | . . . . . . . |
          4 | . . C * C . . |
          3 | . . . . . . . |
          2 | . o . . . . . |
          1 | . . . . . X . |
          0 | . . . . . . . |
            +---------------+
              0 1 2 3 4 5 6

---
# The one case here that follows the assignment's whitespace policy, so that a trailing space is charged once.
section: board-print
ignoring: ' +(?=\S)'
cases:
  - name: no line ends in a space, and no blank line follows
    rule: line-ends
    hint: >-
      print(x, end=" ") leaves a space after the last digit. Build the line with " ".join(...) instead, and
      print nothing after the x axis.
    weight: 2
    steps:
      - board = Board(3)
      - run: board.print()
        prints: |2
            +-------+
          2 | . . . |
          1 | . . . |
          0 | . . . |
            +-------+
              0 1 2
