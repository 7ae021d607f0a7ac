# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: full-game
hidden: true
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: every square of a small board
    rule: game
    steps:
      - board = Board(3)
      - ship = Ship("Frigate", [(0, 0), (1, 0), (1, -1)])
      - board.add_ship(ship, (0, 2))
      - board.add_ship(Ship("Ketch", [(0, 0)]), (2, 0))
      - try: board.print()
      - board.attempt_move((0, 0))
      - board.attempt_move((1, 0))
      - run: board.attempt_move((2, 0))
        returns-matching: sunk
      - board.attempt_move((0, 1))
      - board.attempt_move((1, 1))
      - board.attempt_move((2, 1))
      - board.attempt_move((0, 2))
      - run: ship.print()
        prints: "*F*       Frigate"
      - run: board.has_been_used((1, 2))
        returns: False
      - run: board.attempt_move((1, 2))
        returns-matching: sunk
      - run: board.attempt_move((2, 2))
        returns-matching: miss
      - run: board.print()
        prints-containing: |
          2 | X X o |
          1 | o X o |
          0 | o o X |
      - run: ship.is_sunk()
        returns: True

  - name: a game in progress on a board of size 6
    rule: game
    steps:
      - board = Board(6)
      - galleon = Ship("Galleon", [(0, 0), (1, 0), (0, 1), (0, 2)])
      - board.add_ship(galleon, (4, 1))
      - junk = Ship("Junk", [(0, 0), (1, 0)])
      - board.add_ship(junk, (0, 5))
      - board.add_ship(Ship("Yawl", [(0, 0), (0, 1), (0, 2)]), (2, 2))
      - try: board.print()
      - run: board.attempt_move((4, 3))
        returns-matching: hit
      - run: board.attempt_move((0, 5))
        returns-matching: hit
      - run: board.attempt_move((5, 2))
        returns-matching: miss
      - run: board.attempt_move((2, 3))
        returns-matching: hit
      - run: board.attempt_move((1, 5))
        returns-matching: sunk
      - run: board.has_been_used((5, 2))
        returns: True
      - run: board.print()
        prints-containing: |
          5 | X X . . . . |
          4 | . . Y . . . |
          3 | . . * . * . |
          2 | . . Y . G o |
          1 | . . . . G G |
          0 | . . . . . . |
      - run: galleon.print()
        prints: GGG*      Galleon
      - run: junk.is_sunk()
        returns: True
      - run: galleon.is_sunk()
        returns: False
