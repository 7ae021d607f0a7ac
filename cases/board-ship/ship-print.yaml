# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: ship-print
cases:
  - name: the status is padded to 10 characters
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (0, 1))
      - run: ship.print()
        prints: DD        Destroyer
