# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: board-init
hidden: true
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: size -1 is not allowed
    rule: size
    steps:
      - run: Board(8)
        raises: nothing
      - run: Board(-1)
        raises: AssertionError

  - name: a board of size 9 reaches (7, 7)
    rule: empty
    steps:
      - board = Board(9)
      - board.add_ship(Ship("Ketch", [(0, 0)]), (7, 7))
      - try: board.print()
      - either:
          - - run: board.attempt_move((7, 7))
              returns-matching: hit|sunk
            - run: board.attempt_move((7, 6))
              returns-matching: miss
          - - run: board.print()
              prints-containing: |
                8 | . . . . . . . . . |
                7 | . . . . . . . K . |
                6 | . . . . . . . . . |
                5 | . . . . . . . . . |
                4 | . . . . . . . . . |
                3 | . . . . . . . . . |
                2 | . . . . . . . . . |
                1 | . . . . . . . . . |
                0 | . . . . . . . . . |

  - name: a board made later starts empty
    rule: own-state
    steps:
      - old = Board(6)
      - old.add_ship(Ship("Ketch", [(0, 0)]), (4, 1))
      - try: old.print()
      - old.attempt_move((1, 2))
      - new = Board(6)
      - run: new.add_ship(Ship("Junk", [(0, 0)]), (4, 1))
        raises: nothing
      - try: new.print()
      - run: new.has_been_used((1, 2))
        returns: False
      - run: old.has_been_used((1, 2))
        returns: True
