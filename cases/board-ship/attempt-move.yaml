# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: attempt-move
cases:
  - name: the last hit names the ship
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (0, 1))
      - run: board.attempt_move((0, 1))
        returns: Hit
      - run: board.attempt_move((1, 1))
        returns: Sunk (Destroyer)
