# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: ship-init
hidden: true
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: two ships keep their own names
    rule: name-and-shape
    steps:
      - board = Board(6)
      - first = Ship("Man of War", [(0, 0), (0, 1)])
      - board.add_ship(first, (1, 1))
      - second = Ship("Junk", [(0, 0), (0, 1)])
      - board.add_ship(second, (3, 3))
      - run: first.print()
        prints-containing: Man of War
      - run: second.print()
        prints-containing: Junk

  - name: a shape of six parts in no order
    rule: name-and-shape
    steps:
      - board = Board(6)
      - board.add_ship(Ship("Hulk", [(1, 1), (0, 0), (2, 1), (1, 0), (0, 1), (2, 0)]), (2, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((4, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 4))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                5 | . . . . . . |
                4 | . . H H H . |
                3 | . . H H H . |
                2 | . . . . . . |
                1 | . . . . . . |
                0 | . . . . . . |
