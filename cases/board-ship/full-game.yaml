# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: full-game
cases:
  - name: a ship is sunk
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (0, 1))
      - board.attempt_move((0, 1))
      - board.attempt_move((1, 1))
      - run: ship.is_sunk()
        returns: True
