# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: is-sunk
hidden: true
cases:
  - name: a bent ship hit out of order
    rule: last-hit
    steps:
      - board = Board(7)
      - ship = Ship("Frigate", [(0, 0), (1, 0), (0, 1), (-1, 0)])
      - board.add_ship(ship, (3, 4))
      - try: board.print()
      - board.attempt_move((2, 4))
      - board.attempt_move((3, 5))
      - board.attempt_move((4, 5))
      - board.attempt_move((3, 4))
      - run: ship.is_sunk()
        returns: False
      - board.attempt_move((4, 4))
      - run: ship.is_sunk()
        returns: True

  - name: two ships hit in turn
    rule: own-hits
    steps:
      - board = Board(6)
      - junk = Ship("Junk", [(0, 0), (0, 1)])
      - board.add_ship(junk, (4, 3))
      - galleon = Ship("Galleon", [(0, 0), (1, 0), (2, 0)])
      - board.add_ship(galleon, (1, 3))
      - try: board.print()
      - board.attempt_move((4, 4))
      - board.attempt_move((1, 3))
      - board.attempt_move((3, 3))
      - board.attempt_move((4, 3))
      - run: junk.is_sunk()
        returns: True
      - run: galleon.is_sunk()
        returns: False
      - board.attempt_move((2, 3))
      - run: galleon.is_sunk()
        returns: True
