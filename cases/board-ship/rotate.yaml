# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: rotate
cases:
  - name: 4 is too many turns
    steps:
      - board = Board(3)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - run: ship.rotate(3)
        raises: nothing
      - run: ship.rotate(4)
        raises: AssertionError
