# yaml-language-server: $schema=../../schemas/case-file.schema.json
# A turned ship is placed well clear of the edges, and seen by shooting at it or else by printing the board.
section: rotate
whitespace: all
ignoring: "[^.*A-Za-z]"
cases:
  - name: one turn points a ship down
    rule: turns
    hint: "Turn clockwise, with y growing upward: the offset (1, 0), to the right, becomes (0, -1), below."
    steps:
      - board = Board(7)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(1)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . . . . . . . |
                3 | . . . D . . . |
                2 | . . . D . . . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: two turns point a ship left
    rule: turns
    hint: "Two quarter turns are a half turn: the offset (1, 0) becomes (-1, 0)."
    steps:
      - board = Board(7)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(2)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . . . . . . . |
                3 | . . D D . . . |
                2 | . . . . . . . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: three turns point a ship up
    rule: turns
    hint: After three quarter turns clockwise, the offset (1, 0) becomes (0, 1).
    steps:
      - board = Board(7)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(3)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 4))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . . . D . . . |
                3 | . . . D . . . |
                2 | . . . . . . . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: no turns leave the shape as it is
    rule: turns
    hint: rotate(0) is allowed, and changes nothing.
    steps:
      - board = Board(7)
      - ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - ship.rotate(0)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 4))
              returns-matching: hit|sunk
            - run: board.attempt_move((4, 4))
              returns-matching: hit|sunk
            - run: board.attempt_move((4, 5))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . R . . |
                4 | . . . R R . . |
                3 | . . . R . . . |
                2 | . . . . . . . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: a bent ship after one turn
    rule: bent
    hint: >-
      The shape should become (0, 0), (1, 0), (1, -1), (2, -1). Work out both new numbers from the old pair.
    steps:
      - board = Board(7)
      - ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - ship.rotate(1)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((4, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((4, 2))
              returns-matching: hit|sunk
            - run: board.attempt_move((5, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . . . . . . . |
                3 | . . . R R . . |
                2 | . . . . R R . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: a bent ship after two turns
    rule: bent
    hint: The shape should become (0, 0), (0, -1), (-1, -1), (-1, -2). A half turn changes both signs.
    steps:
      - board = Board(7)
      - ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - ship.rotate(2)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - board.attempt_move((3, 2))
            - board.attempt_move((2, 2))
            - board.attempt_move((2, 1))
            - run: ship.print()
              prints-containing: "***"
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . . . . . . . |
                3 | . . . R . . . |
                2 | . . R R . . . |
                1 | . . R . . . . |
                0 | . . . . . . . |

  - name: a bent ship after three turns
    rule: bent
    hint: The shape should become (0, 0), (-1, 0), (-1, 1), (-2, 1).
    steps:
      - board = Board(7)
      - ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - ship.rotate(3)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 4))
              returns-matching: hit|sunk
            - run: board.attempt_move((1, 4))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . R R . . . . |
                3 | . . R R . . . |
                2 | . . . . . . . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: negative offsets turn too
    rule: bent
    hint: One turn takes (-1, 0), on the left, to (0, 1), above. It takes (0, -1), below, to (-1, 0).
    steps:
      - board = Board(7)
      - ship = Ship("Corner", [(0, 0), (-1, 0), (0, -1)])
      - ship.rotate(1)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 4))
              returns-matching: hit|sunk
            - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . . . C . . . |
                3 | . . C C . . . |
                2 | . . . . . . . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: the turn is about (0, 0), not about the first part
    rule: turns
    hint: Turn every offset, the first one too. Here (1, 0) and (2, 0) become (-1, 0) and (-2, 0).
    steps:
      - board = Board(7)
      - ship = Ship("Destroyer", [(1, 0), (2, 0)])
      - ship.rotate(2)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((2, 3))
              returns-matching: hit|sunk
            - board.attempt_move((1, 3))
            - run: ship.is_sunk()
              returns: True
          - - run: board.print()
              prints-containing: |
                6 | . . . . . . . |
                5 | . . . . . . . |
                4 | . . . . . . . |
                3 | . D D . . . . |
                2 | . . . . . . . |
                1 | . . . . . . . |
                0 | . . . . . . . |

  - name: the parts keep their order
    rule: order
    hint: >-
      Build the new shape in the same order as the old one. The last part, (2, 0), is still last as (-2, 0).
    steps:
      - board = Board(7)
      - ship = Ship("Cruiser", [(0, 0), (1, 0), (2, 0)])
      - ship.rotate(2)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - board.attempt_move((1, 3))
      - run: ship.print()
        prints-containing: CC*
      - other = Board(7)
      - turned = Ship("Submarine", [(0, 0), (1, 0), (2, 0)])
      - turned.rotate(1)
      - other.add_ship(turned, (5, 5))
      - try: other.print()
      - other.attempt_move((5, 5))
      - run: turned.print()
        prints-containing: "*SS"

  - name: the caller's list is not changed
    rule: new-list
    hint: >-
      Build a new list for the turned shape. Assigning to shape[i] changes the list that the caller passed in.
    steps:
      - board = Board(5)
      - shape = [(0, 0), (1, 0)]
      - ship = Ship("Destroyer", shape)
      - ship.rotate(2)
      - run: shape
        returns: [(0, 0), (1, 0)]
      - board.add_ship(ship, (2, 2))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . . . |
                2 | . D D . . |
                1 | . . . . . |
                0 | . . . . . |

  - name: turning one ship does not turn another
    rule: new-list
    hint: These two ships were built from the same list. Give the turned ship a new list of its own.
    steps:
      - board = Board(5)
      - shape = [(0, 0), (1, 0)]
      - turned = Ship("Destroyer", shape)
      - other = Ship("Scout", shape)
      - turned.rotate(2)
      - board.add_ship(turned, (2, 1))
      - board.add_ship(other, (2, 3))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 1))
              returns-matching: hit|sunk
            - run: board.attempt_move((3, 3))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . S S . |
                2 | . . . . . |
                1 | . D D . . |
                0 | . . . . . |

  # Easy to miss in the handout, so these are light and no other case depends on them.
  - name: a second rotate adds to the first
    rule: again
    hint: "Turn the shape as it is now, not as it was at the start: rotate(1) twice is rotate(2)."
    weight: 0.5
    steps:
      - board = Board(5)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(1)
      - ship.rotate(1)
      - board.add_ship(ship, (2, 2))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . . . |
                2 | . D D . . |
                1 | . . . . . |
                0 | . . . . . |

  - name: rotate(0) keeps an earlier turn
    rule: again
    hint: "rotate(0) changes nothing: the shape stays as the last call left it."
    weight: 0.5
    steps:
      - board = Board(5)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(2)
      - ship.rotate(0)
      - board.add_ship(ship, (2, 2))
      - try: board.print()
      - either:
          - - run: board.attempt_move((1, 2))
              returns-matching: hit|sunk
          - - run: board.print()
              prints-containing: |
                4 | . . . . . |
                3 | . . . . . |
                2 | . D D . . |
                1 | . . . . . |
                0 | . . . . . |

---
# Each end of the range. The refused call is on a ship of its own, so it is never a second rotate.
section: rotate
cases:
  - name: 3 turns are allowed, and 4 are not
    rule: range
    hint: Assert that the amount is at most 3. Do not wrap it around with %.
    weight: 1.5
    steps:
      - first = Ship("Destroyer", [(0, 0), (1, 0)])
      - second = Ship("Scout", [(0, 0), (1, 0)])
      - run: first.rotate(3)
        raises: nothing
      - run: second.rotate(4)
        raises: AssertionError

  - name: 0 turns are allowed, and -1 is not
    rule: range
    hint: Assert that the amount is at least 0. A loop over range(-1) just does nothing.
    weight: 1.5
    steps:
      - first = Ship("Destroyer", [(0, 0), (1, 0)])
      - second = Ship("Scout", [(0, 0), (1, 0)])
      - run: first.rotate(0)
        raises: nothing
      - run: second.rotate(-1)
        raises: AssertionError

  - name: the amount is in quarter turns, not degrees
    rule: range
    hint: Only 0, 1, 2 and 3 are allowed.
    weight: 0.5
    steps:
      - first = Ship("Destroyer", [(0, 0), (1, 0)])
      - second = Ship("Scout", [(0, 0), (1, 0)])
      - run: first.rotate(1)
        raises: nothing
      - run: second.rotate(90)
        raises: AssertionError
