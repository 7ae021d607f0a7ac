# yaml-language-server: $schema=../../../schemas/case-file.schema.json
# The behaviours of the public cases, on other data.
section: rotate
hidden: true
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: a hook after one turn
    rule: bent
    steps:
      - board = Board(8)
      - ship = Ship("Frigate", [(0, 0), (1, 0), (2, 0), (2, 1)])
      - ship.rotate(1)
      - board.add_ship(ship, (3, 4))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 4))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((4, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                7 | . . . . . . . . |
                6 | . . . . . . . . |
                5 | . . . . . . . . |
                4 | . . . F . . . . |
                3 | . . . F . . . . |
                2 | . . . F F . . . |
                1 | . . . . . . . . |
                0 | . . . . . . . . |

  - name: a hook after two turns
    rule: bent
    steps:
      - board = Board(9)
      - ship = Ship("Frigate", [(0, 0), (1, 0), (2, 0), (2, 1)])
      - ship.rotate(2)
      - board.add_ship(ship, (5, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((5, 3))
              returns-matching: hit|sunk
            - board.attempt_move((4, 3))
            - board.attempt_move((3, 3))
            - board.attempt_move((3, 2))
            - run: ship.is_sunk()
              returns: True
          - - run: board.print()
              prints-containing: |
                8 | . . . . . . . . . |
                7 | . . . . . . . . . |
                6 | . . . . . . . . . |
                5 | . . . . . . . . . |
                4 | . . . . . . . . . |
                3 | . . . F F F . . . |
                2 | . . . F . . . . . |
                1 | . . . . . . . . . |
                0 | . . . . . . . . . |

  - name: negative offsets after three turns
    rule: bent
    steps:
      - board = Board(8)
      - ship = Ship("Galleon", [(-1, -2), (-1, -1), (0, -1), (0, 0)])
      - ship.rotate(3)
      - board.add_ship(ship, (4, 3))
      - try: board.print()
      - either:
          - - board.attempt_move((5, 2))
            - board.attempt_move((5, 3))
            - board.attempt_move((4, 3))
            - run: ship.print()
              prints-containing: "***"
          - - run: board.print()
              prints-containing: |
                7 | . . . . . . . . |
                6 | . . . . . . . . |
                5 | . . . . . . . . |
                4 | . . . . . . . . |
                3 | . . . . G G . . |
                2 | . . . . . G G . |
                1 | . . . . . . . . |
                0 | . . . . . . . . |

  - name: a shared list survives a turn
    rule: new-list
    steps:
      - board = Board(7)
      - shape = [(0, 0), (0, 1), (0, 2)]
      - ship = Ship("Junk", shape)
      - ship.rotate(2)
      - run: shape
        returns: [(0, 0), (0, 1), (0, 2)]
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 1))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . . . . . . . |
                3 | . . . J . . . |
                2 | . . . J . . . |
                1 | . . . J . . . |
                0 | . . . . . . . |

  - name: 5 turns are not allowed
    rule: range
    weight: 0.5
    steps:
      - first = Ship("Junk", [(0, 0), (1, 0)])
      - second = Ship("Yawl", [(0, 0), (1, 0)])
      - run: first.rotate(2)
        raises: nothing
      - run: second.rotate(5)
        raises: AssertionError

  - name: "-2 turns are not allowed"
    rule: range
    weight: 0.5
    steps:
      - first = Ship("Junk", [(0, 0), (1, 0)])
      - second = Ship("Yawl", [(0, 0), (1, 0)])
      - run: first.rotate(2)
        raises: nothing
      - run: second.rotate(-2)
        raises: AssertionError
