# yaml-language-server: $schema=../../schemas/case-file.schema.json
# The methods together. The frame, spacing, wording and large boards are charged elsewhere.
section: full-game
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: a short game, turn by turn
    rule: game
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (1, 2))
      - run: board.print()
        prints-containing: |
          2 | . D D |
          1 | . . . |
          0 | . . . |
      - run: board.has_been_used((0, 1))
        returns: False
      - run: board.attempt_move((0, 1))
        returns-matching: miss
      - run: board.has_been_used((0, 1))
        returns: True
      - run: board.attempt_move((2, 2))
        returns-matching: hit
      - run: board.print()
        prints-containing: |
          2 | . D * |
          1 | o . . |
          0 | . . . |
      - run: ship.print()
        prints: D*        Destroyer
      - run: board.attempt_move((1, 2))
        returns-matching: sunk
      - run: board.print()
        prints-containing: |
          2 | . X X |
          1 | o . . |
          0 | . . . |
      - run: ship.print()
        prints: "**        Destroyer"
      - run: ship.is_sunk()
        returns: True

  - name: the standard fleet, to the last shot
    rule: game
    steps:
      - board = Board(8)
      - carrier = Ship("Aircraft Carrier", [(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)])
      - board.add_ship(carrier, (2, 7))
      - board.add_ship(Ship("Battleship", [(0, 0), (0, 1), (0, 2), (0, 3)]), (0, 2))
      - cruiser = Ship("Cruiser", [(0, 0), (1, 0), (2, 0)])
      - board.add_ship(cruiser, (3, 0))
      - board.add_ship(Ship("Submarine", [(0, 0), (0, 1), (0, 2)]), (7, 2))
      - board.add_ship(Ship("Destroyer", [(0, 0), (1, 0)]), (3, 4))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((3, 4))
      - board.attempt_move((3, 5))
      - board.attempt_move((4, 4))
      - board.attempt_move((4, 7))
      - board.attempt_move((5, 7))
      - board.attempt_move((7, 3))
      - board.attempt_move((6, 3))
      - run: board.print()
        prints-containing: |
          7 | . . A A * * A . |
          6 | . . . . . . . . |
          5 | B . . o . . . . |
          4 | B . . X X . . S |
          3 | B . . . . . o * |
          2 | B . . . . . . S |
          1 | . o . . . . . . |
          0 | . . . C C C . . |
      - run: carrier.print()
        prints: AA**A     Aircraft Carrier
      - board.attempt_move((2, 7))
      - board.attempt_move((3, 7))
      - board.attempt_move((6, 7))
      - board.attempt_move((7, 2))
      - board.attempt_move((7, 4))
      - board.attempt_move((0, 5))
      - board.attempt_move((0, 4))
      - board.attempt_move((0, 3))
      - board.attempt_move((0, 2))
      - board.attempt_move((5, 0))
      - board.attempt_move((3, 0))
      - run: carrier.is_sunk()
        returns: True
      - run: cruiser.is_sunk()
        returns: False
      - run: board.attempt_move((4, 0))
        returns-matching: sunk
      - run: board.print()
        prints-containing: |
          7 | . . X X X X X . |
          6 | . . . . . . . . |
          5 | X . . o . . . . |
          4 | X . . X X . . X |
          3 | X . . . . . o X |
          2 | X . . . . . . X |
          1 | . o . . . . . . |
          0 | . . . X X X . . |

  - name: a crowded board
    rule: game
    steps:
      - board = Board(5)
      - low = Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)])
      - board.add_ship(low, (1, 0))
      - high = Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)])
      - board.add_ship(high, (3, 3))
      - board.add_ship(Ship("Square", [(0, 0), (1, 0), (0, 1), (1, 1)]), (3, 0))
      - board.add_ship(Ship("L Boot", [(0, 0), (1, 0), (0, 1), (0, 2)]), (0, 2))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((2, 3))
      - board.attempt_move((0, 0))
      - board.attempt_move((2, 2))
      - board.attempt_move((2, 0))
      - board.attempt_move((3, 0))
      - board.attempt_move((0, 4))
      - run: board.attempt_move((1, 0))
        returns-matching: sunk
      - run: board.print()
        prints-containing: |
          4 | * . . T . |
          3 | L . * T T |
          2 | L L o . . |
          1 | . X . S S |
          0 | X X X * S |
      - run: low.print()
        prints: "****      Tee"
      - run: high.print()
        prints: TTT*      Tee
      - run: low.is_sunk()
        returns: True

  - name: the Tetris game, with turned ships that share names and letters
    rule: tetris
    steps:
      - board = Board(8)
      - low = Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)])
      - board.add_ship(low, (1, 0))
      - high = Ship("Tee", [(0, 0), (1, 0), (0, 1), (-1, 0)])
      - high.rotate(2)
      - board.add_ship(high, (6, 7))
      - zigzag = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - zigzag.rotate(1)
      - board.add_ship(zigzag, (2, 2))
      - boot = Ship("R Boot", [(0, 0), (-1, 0), (0, 1), (0, 2)])
      - boot.rotate(3)
      - board.add_ship(boot, (3, 5))
      - hook = Ship("L Boot", [(0, 0), (1, 0), (0, 1), (0, 2)])
      - hook.rotate(2)
      - board.add_ship(hook, (6, 4))
      - run: board.print()
        prints-containing: |
          7 | . . . . . T T T |
          6 | . . . . . . T . |
          5 | . R R R . . . . |
          4 | . . . R . L L . |
          3 | . . . . . . L . |
          2 | . . R R . . L . |
          1 | . T . R R . . . |
          0 | T T T . . . . . |
      - board.attempt_move((6, 6))
      - board.attempt_move((1, 1))
      - board.attempt_move((0, 0))
      - board.attempt_move((2, 0))
      - run: board.attempt_move((1, 0))
        returns-matching: sunk
      - board.attempt_move((3, 4))
      - board.attempt_move((2, 2))
      - board.attempt_move((3, 2))
      - board.attempt_move((3, 1))
      - run: board.attempt_move((4, 1))
        returns-matching: Zig-Zag
      - board.attempt_move((5, 4))
      - board.attempt_move((4, 4))
      - run: board.print()
        prints-containing: |
          7 | . . . . . T T T |
          6 | . . . . . . * . |
          5 | . R R R . . . . |
          4 | . . . * o * L . |
          3 | . . . . . . L . |
          2 | . . X X . . L . |
          1 | . X . X X . . . |
          0 | X X X . . . . . |
      - run: low.print()
        prints: "****      Tee"
      - run: low.is_sunk()
        returns: True
      - run: high.is_sunk()
        returns: False
      - board.attempt_move((3, 5))
      - board.attempt_move((2, 5))
      - run: board.attempt_move((1, 5))
        returns-matching: Boot
      - run: boot.is_sunk()
        returns: True
      - run: board.print()
        prints-containing: |
          7 | . . . . . T T T |
          6 | . . . . . . * . |
          5 | . X X X . . . . |
          4 | . . . X o * L . |
          3 | . . . . . . L . |
          2 | . . X X . . L . |
          1 | . X . X X . . . |
          0 | X X X . . . . . |

  - name: two players take turns
    rule: game
    steps:
      - mine = Board(3)
      - yours = Board(3)
      - destroyer = Ship("Destroyer", [(0, 0), (1, 0)])
      - mine.add_ship(destroyer, (0, 0))
      - scout = Ship("Scout", [(0, 0), (0, 1)])
      - yours.add_ship(scout, (0, 0))
      - try: mine.print()
      - try: yours.print()
      - run: yours.attempt_move((0, 0))
        returns-matching: hit
      - run: mine.attempt_move((0, 0))
        returns-matching: hit
      - run: yours.attempt_move((1, 0))
        returns-matching: miss
      - run: mine.attempt_move((1, 0))
        returns-matching: sunk
      - run: mine.print()
        prints-containing: |
          2 | . . . |
          1 | . . . |
          0 | X X . |
      - run: yours.print()
        prints-containing: |
          2 | . . . |
          1 | S . . |
          0 | * o . |
      - run: destroyer.is_sunk()
        returns: True
      - run: scout.is_sunk()
        returns: False
