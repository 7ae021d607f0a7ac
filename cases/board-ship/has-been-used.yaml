# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: has-been-used
cases:
  - name: x = size is off the board
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - board.add_ship(ship, (0, 1))
      - run: board.has_been_used((2, 0))
        returns: False
      - run: board.has_been_used((3, 0))
        raises: AssertionError
