# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: ship-init
cases:
  - name: a ship keeps its name
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (0, 1))
      - run: ship.print()
        prints-matching: Destroyer
