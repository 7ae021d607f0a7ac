# yaml-language-server: $schema=../../schemas/case-file.schema.json
# Shots are only set-up here: what attempt_move returns is never read.
section: is-sunk
cases:
  - name: a ship is afloat until it is hit
    rule: last-hit
    hint: Return False or True. A function that ends without a return gives None.
    steps:
      - board = Board(3)
      - ship = Ship("Raft", [(0, 0)])
      - board.add_ship(ship, (1, 1))
      - try: board.print()
      - run: ship.is_sunk()
        returns: False
      - board.attempt_move((1, 1))
      - run: ship.is_sunk()
        returns: True

  - name: hitting the first part is not enough
    rule: last-hit
    hint: >-
      A ship is sunk only when every part has been hit. Do not return True before you have looked at them all.
    steps:
      - board = Board(4)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (1, 1))
      - try: board.print()
      - board.attempt_move((1, 1))
      - run: ship.is_sunk()
        returns: False
      - board.attempt_move((2, 1))
      - run: ship.is_sunk()
        returns: True

  - name: hitting both ends is not enough
    rule: last-hit
    hint: Check every part, including those in the middle.
    steps:
      - board = Board(5)
      - ship = Ship("Cruiser", [(0, 0), (0, 1), (0, 2)])
      - board.add_ship(ship, (2, 1))
      - try: board.print()
      - board.attempt_move((2, 3))
      - board.attempt_move((2, 1))
      - run: ship.is_sunk()
        returns: False
      - board.attempt_move((2, 2))
      - run: ship.is_sunk()
        returns: True

  - name: a ship of nine parts is afloat after eight hits
    rule: last-hit
    hint: Check every part, from the first to the last.
    steps:
      - board = Board(5)
      - ship = Ship("Island", [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2), (2, 2)])
      - board.add_ship(ship, (1, 1))
      - try: board.print()
      - board.attempt_move((2, 1))
      - board.attempt_move((3, 1))
      - board.attempt_move((1, 2))
      - board.attempt_move((2, 2))
      - board.attempt_move((3, 2))
      - board.attempt_move((1, 3))
      - board.attempt_move((2, 3))
      - board.attempt_move((3, 3))
      - run: ship.is_sunk()
        returns: False
      - board.attempt_move((1, 1))
      - run: ship.is_sunk()
        returns: True

  - name: misses do not sink a ship
    rule: own-hits
    hint: Count only the shots that land on this ship's own squares.
    steps:
      - board = Board(5)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (2, 1))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((2, 2))
      - board.attempt_move((2, 1))
      - run: ship.is_sunk()
        returns: False
      - board.attempt_move((3, 1))
      - run: ship.is_sunk()
        returns: True

  - name: sinking one ship does not sink another
    rule: own-hits
    hint: Each ship answers for itself.
    steps:
      - board = Board(4)
      - first = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(first, (1, 1))
      - second = Ship("Scout", [(0, 0), (1, 0)])
      - board.add_ship(second, (1, 2))
      - try: board.print()
      - board.attempt_move((1, 1))
      - board.attempt_move((1, 2))
      - board.attempt_move((2, 2))
      - run: first.is_sunk()
        returns: False
      - run: second.is_sunk()
        returns: True

  - name: asking changes nothing
    rule: last-hit
    hint: is_sunk only looks. It gives the same answer until the next hit, and a sunk ship stays sunk.
    steps:
      - board = Board(5)
      - ship = Ship("Destroyer", [(0, 0), (0, 1)])
      - board.add_ship(ship, (1, 1))
      - try: board.print()
      - board.attempt_move((1, 2))
      - run: ship.is_sunk()
        returns: False
      - run: ship.is_sunk()
        returns: False
      - board.attempt_move((1, 1))
      - run: ship.is_sunk()
        returns: True
      - board.attempt_move((3, 3))
      - run: ship.is_sunk()
        returns: True
