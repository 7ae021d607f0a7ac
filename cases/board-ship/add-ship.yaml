# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: add-ship
cases:
  - name: a ship may not stick out on the right
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - run: board.add_ship(ship, (1, 0))
        raises: nothing
      - run: board.add_ship(Ship("Patrol", [(0, 0), (1, 0)]), (2, 1))
        raises: AssertionError
