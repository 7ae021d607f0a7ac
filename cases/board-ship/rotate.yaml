# yaml-language-server: $schema=../../schemas/case-file.schema.json
# A turned ship is placed well clear of the edges, and found by shooting at it.
# Most cases read the shots. A few read is_sunk or Ship.print, so that no one method decides the section.
section: rotate
cases:
  - name: one turn points a ship down
    hint: "Turn clockwise, with y growing upward: the offset (1, 0), to the right, becomes (0, -1), below."
    steps:
      - board = Board(7)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(1)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - run: board.attempt_move((3, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((3, 2))
        returns-matching: hit|sunk

  - name: two turns point a ship left
    hint: "Two quarter turns are a half turn: the offset (1, 0) becomes (-1, 0)."
    steps:
      - board = Board(7)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(2)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - run: board.attempt_move((3, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((2, 3))
        returns-matching: hit|sunk

  - name: three turns point a ship up
    hint: After three quarter turns clockwise, the offset (1, 0) becomes (0, 1).
    steps:
      - board = Board(7)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(3)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - run: board.attempt_move((3, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((3, 4))
        returns-matching: hit|sunk

  - name: no turns leave the shape as it is
    hint: rotate(0) is allowed, and changes nothing.
    steps:
      - board = Board(7)
      - ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - ship.rotate(0)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - run: board.attempt_move((3, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((3, 4))
        returns-matching: hit|sunk
      - run: board.attempt_move((4, 4))
        returns-matching: hit|sunk
      - run: board.attempt_move((4, 5))
        returns-matching: hit|sunk

  - name: a bent ship after one turn
    hint: >-
      The shape should become (0, 0), (1, 0), (1, -1), (2, -1). Work out both new numbers from the old pair.
    steps:
      - board = Board(7)
      - ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - ship.rotate(1)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - run: board.attempt_move((3, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((4, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((4, 2))
        returns-matching: hit|sunk
      - run: board.attempt_move((5, 2))
        returns-matching: hit|sunk

  - name: a bent ship after two turns
    hint: >-
      The shape should become (0, 0), (0, -1), (-1, -1), (-1, -2), so that all three shots hit. A half turn
      changes both signs.
    whitespace: all
    steps:
      - board = Board(7)
      - ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - ship.rotate(2)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - board.attempt_move((3, 2))
      - board.attempt_move((2, 2))
      - board.attempt_move((2, 1))
      - run: ship.print()
        prints-containing: "***"

  - name: a bent ship after three turns
    hint: The shape should become (0, 0), (-1, 0), (-1, 1), (-2, 1).
    steps:
      - board = Board(7)
      - ship = Ship("R Zig-Zag", [(0, 0), (0, 1), (1, 1), (1, 2)])
      - ship.rotate(3)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - run: board.attempt_move((3, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((2, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((2, 4))
        returns-matching: hit|sunk
      - run: board.attempt_move((1, 4))
        returns-matching: hit|sunk

  - name: negative offsets turn too
    hint: One turn takes (-1, 0), on the left, to (0, 1), above. It takes (0, -1), below, to (-1, 0).
    steps:
      - board = Board(7)
      - ship = Ship("Corner", [(0, 0), (-1, 0), (0, -1)])
      - ship.rotate(1)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - run: board.attempt_move((3, 3))
        returns-matching: hit|sunk
      - run: board.attempt_move((3, 4))
        returns-matching: hit|sunk
      - run: board.attempt_move((2, 3))
        returns-matching: hit|sunk

  - name: the turn is about (0, 0), not about the first part
    hint: >-
      Turn every offset, the first one too. Here (1, 0) and (2, 0) become (-1, 0) and (-2, 0), so that both
      shots hit.
    steps:
      - board = Board(7)
      - ship = Ship("Destroyer", [(1, 0), (2, 0)])
      - ship.rotate(2)
      - board.add_ship(ship, (3, 3))
      - try: board.print()
      - run: board.attempt_move((2, 3))
        returns-matching: hit|sunk
      - board.attempt_move((1, 3))
      - run: ship.is_sunk()
        returns: True

  - name: the parts keep their order
    hint: >-
      Build the new shape in the same order as the old one. The last part, (2, 0), is still last as (-2, 0).
    whitespace: all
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
      - run: board.attempt_move((1, 2))
        returns-matching: hit|sunk

  - name: turning one ship does not turn another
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
      - run: board.attempt_move((1, 1))
        returns-matching: hit|sunk
      - run: board.attempt_move((3, 3))
        returns-matching: hit|sunk

  # Easy to miss in the handout, so it is light and no other case depends on it.
  - name: a second rotate adds to the first
    hint: "Turn the shape as it is now, not as it was at the start: rotate(1) twice is rotate(2)."
    weight: 0.5
    steps:
      - board = Board(5)
      - ship = Ship("Destroyer", [(0, 0), (1, 0)])
      - ship.rotate(1)
      - ship.rotate(1)
      - board.add_ship(ship, (2, 2))
      - try: board.print()
      - run: board.attempt_move((1, 2))
        returns-matching: hit|sunk

---
# Each end of the range. The refused call is on a ship of its own, so it is never a second rotate.
section: rotate
cases:
  - name: 3 turns are allowed, and 4 are not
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
    hint: Only 0, 1, 2 and 3 are allowed.
    weight: 0.5
    steps:
      - first = Ship("Destroyer", [(0, 0), (1, 0)])
      - second = Ship("Scout", [(0, 0), (1, 0)])
      - run: first.rotate(1)
        raises: nothing
      - run: second.rotate(90)
        raises: AssertionError
