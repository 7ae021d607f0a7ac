# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: is-sunk
cases:
  - name: a ship with no hits is afloat
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (0, 1))
      - run: ship.is_sunk()
        returns: False
