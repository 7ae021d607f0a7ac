# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: board-print
cases:
  - name: a ship shows its first letter
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (0, 1))
      - run: board.print()
        prints: |2
            +-------+
          2 | . . . |
          1 | D D . |
          0 | . . . |
            +-------+
              0 1 2
