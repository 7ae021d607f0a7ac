# yaml-language-server: $schema=../../schemas/case-file.schema.json
section: place-ships
cases:
  - name: returns a list of ships, each a list of (x, y) tuples
    rule: fleet
    hint: The result looks like [[(0, 0), (1, 0), ...], [(4, 2), (4, 3), ...], ...].
    judge: fleet
    with: { check: types, draws: 20 }

  - name: places one ship for each size in SHIP_SIZES
    rule: fleet
    hint: There are five ships, two of them of size 3, and each call starts from an empty list.
    weight: 2
    judge: fleet
    with: { check: sizes, draws: 200 }

  - name: every ship is one straight line
    rule: on-board
    hint: generate_ship_coordinates gives the squares of a ship.
    judge: fleet
    with: { check: straight, draws: 50 }

  - name: every ship is on the board
    rule: fleet
    hint: choose_orientation_and_location gives a place where the whole ship fits.
    judge: fleet
    with: { check: on-board, draws: 100 }

  - name: no two ships overlap
    rule: overlap
    hint: Use while, not if, to try again after a conflict.
    weight: 3
    judge: fleet
    with: { check: no-overlap, draws: 400 }

  - name: each call gives a new layout
    rule: random
    hint: A player who knew where your ships were would win in 17 shots.
    weight: 3
    judge: fleet
    with: { check: variety }

  - name: ships can lie on every square
    rule: random
    hint: The corners and the last row and column are part of the board too.
    judge: fleet
    with: { check: coverage }
